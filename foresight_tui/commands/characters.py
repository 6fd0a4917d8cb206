"""Adding, changing, showing, copying and removing characters."""

import re
from itertools import pairwise
from typing import Any

from msgspec.structs import replace

from foresight_tui.campaign import abilities
from foresight_tui.campaign.character import KINDS, SHEET, Character
from foresight_tui.campaign.condition import conditions
from foresight_tui.campaign.editing import Editor
from foresight_tui.campaign.sheet import differences, over_limits, sections_of
from foresight_tui.campaign.state import Campaign
from foresight_tui.campaign.stock import stock_names, stock_template
from foresight_tui.campaign.values import whole
from foresight_tui.commands.combat.turns import remove_from_fights
from foresight_tui.commands.core.naming import (
    free_name,
    longest_match,
    need_character,
    need_characters,
    nobody_called,
    take_character,
    take_name,
)
from foresight_tui.commands.core.play import Play
from foresight_tui.commands.core.registry import Key, command
from foresight_tui.commands.core.words import Words
from foresight_tui.errors import Refusal
from foresight_tui.rules.foresight.wounds import SENSES
from foresight_tui.rules.ruleset import Feature
from foresight_tui.text import capital, fold, joined, listing, matching, quote

MOST_COPIES = 500
FLAGS: dict[str, tuple[str, str]] = {
    **{kind: ("kind", kind) for kind in KINDS},
    **{state: ("state", state) for state in SENSES},
    "absent": ("absent", "yes"),
    "present": ("absent", "no"),
    "hidden": ("hidden", "yes"),
    "machine": ("machine", "yes"),
}
_FLAGGED = {
    "keywords": (*KINDS, "absent", "present", "hidden"),
    "keywords_with": {Feature.QUALITY: (*SENSES, "machine")},
}


def _take_edits(words: Words) -> list[tuple[str, str]]:
    """The first word is a name, whatever it is."""
    first = words.left[0] if words and words.left[0].kind == "word" else None
    taken = words.take(lambda w: w.kind == "option" or (w.keyword in FLAGS and w is not first))
    return [(w.key, w.text) if w.kind == "option" else FLAGS[w.keyword] for w in taken]


def _edited(play: Play, character: Character, edits: list[tuple[str, str]]) -> Character:
    editor = Editor(play)
    fresh: list[str] = []
    for key, value in edits:
        if fold(key) == "name":
            character = replace(character, name=free_name(play, value, character.id), template="")
        else:
            meant = editor.key_for(key, value)
            character = editor.apply(character, meant, value)
            if ":" not in key and meant.startswith("skill:") and not editor.exact_key(meant[6:]):
                fresh.append(meant[6:])
    if fresh:
        other = f" For an attribute, write attribute:{fresh[0]}=N." * (not play.rules.book)
        play.afterword.append(f"New to this campaign, as skills: {listing(fresh)}.{other}")
    return character


def save_sheet(play: Play, character: Character) -> None:
    """A template's edits reach its copies in fights not yet begun, unless they have their own."""
    old = play.characters.get(character.id, character)
    if any(getattr(old, field) != getattr(character, field) for field in SHEET):
        character = replace(character, follows=0)
        if old.kind == "template":
            for copy in [each for each in play.characters.values() if each.follows == old.id]:
                play.put(copy.with_sheet_of(character))
    play.put(character)


def log_changes(play: Play, old: Character, new: Character) -> None:
    save_sheet(play, new)
    if changes := differences(play, old, new):
        play.log(f"{old.name}: {', '.join(changes)}.")
    else:
        play.say(f"{old.name} is the same as before.")


@command(
    "add NAME [pc | npc | template] [KEY=VALUE …]",
    "Add a character. A bare name has ordinary values. The keys are those of `set`.",
    'add "Amy Kwan" pc',
    keys=(Key("a", "add", "characters"),),
    **_FLAGGED,
)
def add(play: Play, words: Words) -> None:
    edits = _take_edits(words)
    if not words:
        raise Refusal('Add whom? For example: add "Amy Kwan" pc')
    for key, value in pairwise(words.left[1:]):
        if value.keyword.isdigit() and Editor(play).exact_key(key.keyword):
            raise Refusal(f"A value needs an equals sign: {quote(f'{key.text}={value.text}')}.")
    blank = Character(play.new_id(), free_name(play, words.rest()))
    character = play.put(_edited(play, blank, edits))
    kind = {"pc": "a PC", "npc": "an NPC", "template": "a template"}[character.kind]
    details = differences(play, replace(blank, kind=character.kind), character, fresh=True)
    play.log(f"Added {character.name}, {kind}{': ' * bool(details)}{', '.join(details)}.")
    play.say(*over_limits(play, character))
    play.data["name"], play.reply.focus = character.name, character.id


@command(
    "set [WHO … | party] KEY=VALUE …",
    "Change a sheet or a condition. A signed number changes the present value, and `none` removes.",
    "set ines gear:rope=+1",
    "set teo absent",
    keys=(Key("s", "set", "characters", "{who} "),),
    **_FLAGGED,
)
def set_values(play: Play, words: Words) -> None:
    edits = _take_edits(words)
    everyone = need_characters(play, words, play.selected)
    words.finish("Values go as KEY=VALUE, with quotes around spaces.")
    if not edits:
        raise Refusal("Set what? Values go as KEY=VALUE, and `help set` has examples.")
    for old in everyone:
        log_changes(play, old, new := _edited(play, old, edits))
        known = over_limits(play, old)
        play.say(*(w for w in over_limits(play, new) if w not in known))


@command(
    "rename WHO NAME",
    "Give someone a new name. A renamed extra is kept when its fight ends.",
    'rename teo "Teo Marlow"',
    keys=(Key("R", "rename", "characters", "{who} ", firm=True),),
)
def rename(play: Play, words: Words) -> None:
    # The last word is the new name's, even if it would also fit the old one.
    head = Words(words.left[:-1] or words.left)
    character = need_character(play, head, play.selected)
    words.left = head.left + words.left[-1:] if len(words.left) > 1 else []
    if not words:
        raise Refusal(f"Rename {character.name} to what?")
    renamed = play.put(_edited(play, character, [("name", words.rest())]))
    play.log(f"{character.name} is now called {renamed.name}.")


@command(
    "remove WHO …",
    "Delete characters. The log keeps what they did.",
    "remove teo",
    keys=(Key("x", "remove", "characters", "{who}", enter=True),),
)
def remove(play: Play, words: Words) -> None:
    everyone = need_characters(play, words)
    play.log(f"Removed {listing(character.name for character in everyone)}.")
    remove_from_fights(play, {character.id for character in everyone})
    for character in everyone:
        play.drop(character)


@command("show [WHO]", "Show a sheet.", "show ines")
def show(play: Play, words: Words) -> None:
    character = need_character(play, words, play.selected)
    play.say(joined(character.name, character.kind))
    for section, values in sections_of(play, character):
        listed = [f"{v.label} {v.shown}" for v in values if v.key not in ("name", "kind")]
        play.say(f"{section}: {', '.join(listed)}" * bool(listed))
    play.data.update(sheet_data(play, character))
    play.reply.focus, play.reply.tab = character.id, "characters"
    play.reply.brief = f"{character.name}'s sheet."


def sheet_data(campaign: Campaign, character: Character) -> dict[str, Any]:
    data: dict[str, Any] = {
        "name": character.name,
        "kind": character.kind,
        "notes": character.notes,
    }
    data["traits"] = [{"kind": t.kind, "name": t.name, "value": t.value} for t in character.traits]
    if not campaign.rules.book:
        skills = {name: skill.score for name, skill in character.skills.items()}
        return data | {
            "attributes": character.attributes,
            "skills": skills,
            "kudos": character.kudos,
            "counters": character.tracks,
        }
    known = (
        abilities.ability_of(campaign, character, n)
        for n in abilities.skill_names(campaign, character)
    )
    return data | {
        "attributes": {
            code: abilities.attribute(character, code) for code in campaign.book.attributes
        },
        "skills": {each.name: {"score": each.score, "bef": each.bef} for each in known},
        "wounds": character.wounds,
        "conditions": conditions(campaign, character),
        "exhaustion": character.tracks,
    }


def take_template(play: Play, words: Words) -> Character | None:
    """A template of the campaign's, or else one of the starters, which joins the campaign."""
    own = {play.characters[row.id].name: row.id for row in play.roster.group("Templates")}
    name = take_name(words, list(own))
    if not name and words.phrases() and not longest_match(words, play.roster.matching)[0]:
        stock = [each for each in stock_names(play) if fold(each) not in play.roster.ids]
        typed = words.left[0].keyword
        plural = [each for each in (*own, *stock) if f"{fold(each).split()[-1]}s" == typed]
        if len(found := plural or matching(typed, stock) * (len(typed) > 1)) == 1:
            words.skip()
            name = found[0]
    if not name:
        return None
    return (
        play.characters[own[name]]
        if name in own
        else play.put(stock_template(play, name, play.new_id()))
    )


def take_count(words: Words) -> int:
    if words and words.left[0].keyword.lstrip("x*-").isdigit():
        return whole("The number of copies", words.word().lstrip("x*"), 1, MOST_COPIES)
    return 0


def copies_of(
    play: Play, template: Character, number: int, hidden: bool = False
) -> list[Character]:
    word = "".join(filter(str.isalpha, template.name.split()[-1])) or "Extra"
    hidden = hidden or template.hidden
    # Copies in sight never number on from hidden ones: G3 would give away G1 and G2.
    barred = {
        found[1]
        for each in play.characters.values()
        if each.template
        and (each.template != template.name or (each.hidden and not hidden))
        and (found := re.fullmatch(r"(\D+)[0-9]+", each.name))
    }
    prefixes = [capital(word[:length]) for length in range(1, len(word) + 1)]
    prefix = next((p for p in prefixes if p not in barred), prefixes[-1])
    key = fold(prefix)
    taken = (row.name[len(key) :] for row in play.roster.rows if row.stem == key)
    first = max((int(digits) for digits in taken if digits), default=0) + 1
    blank = replace(template, kind="npc", template=template.name, absent=False, hidden=hidden)
    return [
        play.put(replace(blank, id=play.new_id(), name=f"{prefix}{n}"))
        for n in range(first, first + number)
    ]


@command(
    "spawn TEMPLATE [COUNT] [hidden]",
    "Make numbered copies of a template, or of anyone.",
    "spawn guard 5",
    keys=(Key("c", "copies", "characters", "{who} "),),
    keywords=("hidden",),
)
def spawn(play: Play, words: Words) -> None:
    hidden, number = words.flag("hidden"), take_count(words)
    template = take_template(play, words) or take_character(play, words)
    if template is None:
        starters = f"The starter templates are {listing(stock_names(play))}."
        typed = words.phrases()
        raise Refusal(f"{nobody_called(play, typed[0]) if typed else 'Spawn what?'} {starters}")
    names = [
        copy.name
        for copy in copies_of(play, template, number or take_count(words) or 1, bool(hidden))
    ]
    play.log(f"From {template.name}: {listing(names)}.")
    play.data["names"] = names
