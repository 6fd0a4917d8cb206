"""Adding, changing, showing, copying and removing characters."""

import re
from itertools import pairwise

from foresight_tui.campaign.character import KINDS, Character
from foresight_tui.campaign.editing import Editor
from foresight_tui.campaign.sheet import sections_of
from foresight_tui.campaign.stock import stock_names
from foresight_tui.commands.parsing.names import (
    free_name,
    need_character,
    need_characters,
    nobody_called,
    take_character,
)
from foresight_tui.commands.parsing.sides import take_count, take_template
from foresight_tui.commands.play import Play
from foresight_tui.commands.registry import Key, command
from foresight_tui.commands.words import Word, Words
from foresight_tui.errors import Refusal
from foresight_tui.game.characters import Add, Edit, Edits, Remove, Spawn
from foresight_tui.rules.foresight.wounds import SENSES
from foresight_tui.rules.ruleset import Feature
from foresight_tui.text import closest, fold, joined, listing, quote
from foresight_tui.wording.characters import sheet_data

FLAGS: dict[str, tuple[str, str]] = {
    **{kind: ("kind", kind) for kind in KINDS},
    **{state: ("state", state) for state in SENSES},
    "absent": ("absent", "yes"),
    "present": ("absent", "no"),
    "hidden": ("hidden", "yes"),
    "machine": ("machine", "yes"),
    "stable": ("stable", "yes"),
}
_A_VALUE = re.compile(r"[-+−=][0-9]|[0-9]+[xd][0-9]")
_FLAGGED = {
    "keywords": (*KINDS, "absent", "present", "hidden"),
    "keywords_with": {Feature.QUALITY: (*SENSES, "stable", "machine")},
}


def _take_edits(words: Words) -> Edits:
    """The first word is a name, whatever it is, but for the `pc` of `add pc Amy`."""
    first = words.left[0] if words and words.left[0].kind == "word" else None
    if (
        first
        and first.typed in (*KINDS, "hidden")
        and not {w.keyword for w in words.left[1:] if not w.key} <= FLAGS.keys()
    ):
        first = None
    taken = words.take(lambda w: w.kind == "option" or (w.keyword in FLAGS and w is not first))
    return tuple((w.key, w.text) if w.kind == "option" else FLAGS[w.keyword] for w in taken)


def _resolved(play: Play, edits: Edits, who: int = 0) -> Edits:
    """With the sheet's own key for each that was typed."""
    editor, resolved, fresh = Editor(play.campaign), [], []
    for key, value in edits:
        if fold(key) == "name":
            resolved.append(("name", free_name(play.campaign, value, who)))
            continue
        resolved.append((meant := editor.key_for(key, value), value))
        if ":" not in key and meant.startswith("skill:") and not editor.exact_key(meant[6:]):
            fresh.append(meant[6:])
    if fresh:
        other = (
            "" if play.campaign.rules.book else f" For an attribute, write attribute:{fresh[0]}=N."
        )
        play.report.afterword.append(f"New to this campaign, as skills: {listing(fresh)}.{other}")
    return tuple(resolved)


@command(
    "add NAME [pc | npc | template] [KEY=VALUE …]",
    "Add a character. A bare name has ordinary values. The keys are those of `set`.",
    'add "Amy Kwan" pc',
    keys=(Key("a", "add", "characters"),),
    found_by="new create character npc monster",
    **_FLAGGED,
)
def add(play: Play, words: Words) -> None:
    line = words.copy()
    edits = _take_edits(words)
    if not words:
        raise Refusal('Add whom? For example: add "Amy Kwan" pc')
    for key, value in pairwise(words.left[1:]):
        if value.keyword.isdigit() and Editor(play.campaign).exact_key(key.keyword):
            raise Refusal(f"A value needs an equals sign: {quote(f'{key.text}={value.text}')}.")
    start = line.left.index(words.left[0])
    for word, place in zip(words.left, line.left[start:], strict=False):
        if word is not place:
            raise _stray(word)
    play.do(Add(free_name(play.campaign, _take_new_name(words)), _resolved(play, edits)))


def _take_new_name(words: Words) -> str:
    """A name runs to several words, but not to one that looks meant for something else."""
    first, *later = words.left
    for word in filter(lambda word: word.keyword, later):
        is_slip = not word.text.istitle() and closest(
            word.text, FLAGS, 0.66 if len(word.text) < 4 else 0.8
        )
        if (
            (is_slip and word is later[-1])
            or word.text in ("and", "add")
            or _A_VALUE.match(word.text)
        ):
            raise _stray(word)
    if later and later[-1].typed.islower() and not first.typed.islower():
        raise _stray(later[-1])
    if later and first.keyword.endswith(","):
        raise _stray(later[0])
    return words.rest()


def _stray(word: Word) -> Refusal:
    near = closest(word.text, FLAGS, 0.66)
    advice = f"Did you mean {near}?" if near and near != word.keyword else "Values go as KEY=VALUE."
    return Refusal(
        f"{quote(word.text)} means nothing here. {advice} If it is part of one name, put the whole "
        "name in quotes."
    )


@command(
    "set [WHO … | party] KEY=VALUE …",
    "Change a sheet or a condition. A signed number changes the present value, and `none` removes.",
    "set ines gear:rope=+1",
    "set teo absent",
    keys=(Key("s", "set", "characters", "{who} "),),
    found_by="edit stat skill level advance xp experience gear item inventory loot",
    **_FLAGGED,
)
def set_values(play: Play, words: Words) -> None:
    edits = _take_edits(words)
    everyone = need_characters(play.campaign, words, play.selected)
    words.finish("Values go as KEY=VALUE, with quotes around spaces.")
    if not edits:
        raise Refusal("Set what? Values go as KEY=VALUE, and `help set` has examples.")
    for character in everyone:
        play.do(Edit(character.id, _resolved(play, edits, character.id)))


@command(
    "rename WHO NAME",
    "Give someone a new name. A renamed extra is kept when its fight ends.",
    'rename teo "Teo Marlow"',
    keys=(Key("R", "rename", "characters", "{who} ", firm=True),),
)
def rename(play: Play, words: Words) -> None:
    character = need_one_before(play, words)
    if not words:
        raise Refusal(f"Rename {character.name} to what?")
    play.do(Edit(character.id, _resolved(play, (("name", _take_new_name(words)),), character.id)))


@command(
    "alias WHO NAME | none",
    "Give someone the name that the players know them by, from now on.",
    'alias harbourmaster "the man in the cap"',
    found_by="disguise nickname",
)
def alias(play: Play, words: Words) -> None:
    character = need_one_before(play, words)
    if not words:
        raise Refusal(f"What do the players call {character.name}? `none` drops the alias.")
    play.do(Edit(character.id, (("alias", words.rest()),)))


def need_one_before(play: Play, words: Words) -> Character:
    """The last word is left, even if it would also fit the character's name."""
    last = [words.left.pop()] if len(words.left) > 1 else []
    character = need_character(play.campaign, words, play.selected)
    words.left += last
    if words.left[1:] and words.left[0].typed in ("to", "as"):
        words.skip()
    return character


@command(
    "remove WHO …",
    "Delete characters. The log keeps what they did.",
    "remove teo",
    keys=(Key("x", "remove", "characters", "{who}", enter=True),),
    found_by="delete",
)
def remove(play: Play, words: Words) -> None:
    play.do(Remove(tuple(each.id for each in need_characters(play.campaign, words))))


@command("show [WHO …]", "Show a sheet.", "show ines", found_by="sheet stats")
def show(play: Play, words: Words) -> None:
    everyone = need_characters(play.campaign, words, play.selected)
    for character in everyone:
        _show(play, character)
    if everyone[1:]:
        play.data["sheets"] = [sheet_data(play.campaign, each) for each in everyone]
    else:
        play.data.update(sheet_data(play.campaign, character))
        play.reply.focus, play.reply.tab = character.id, "characters"
        play.reply.brief = f"{character.name}'s sheet."


def _show(play: Play, character: Character) -> None:
    play.say(joined(character.name, character.kind))
    for section, values in sections_of(play.campaign, character):
        if listed := [f"{v.label} {v.shown}" for v in values if v.key not in ("name", "kind")]:
            play.say(f"{section}: {', '.join(listed)}")


@command(
    "spawn TEMPLATE [COUNT] [hidden]",
    "Make numbered copies of a template, or of anyone.",
    "spawn guard 5",
    keys=(Key("c", "copies", "characters", "{who} "),),
    keywords=("hidden",),
    found_by="mook minion extras duplicate",
)
def spawn(play: Play, words: Words) -> None:
    campaign, hidden, number = play.campaign, words.flag("hidden"), take_count(play, words)
    template = take_template(play, words) or take_character(campaign, words)
    if template is None:
        starters = f"The starter templates are {listing(stock_names(campaign))}."
        typed = words.phrases()
        raise Refusal(f"{nobody_called(campaign, typed[0]) if typed else 'Spawn what?'} {starters}")
    play.do(Spawn(template.id, number or take_count(play, words) or 1, bool(hidden)))
