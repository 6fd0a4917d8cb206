"""Decisive Factor kudos, and the GM's own counters."""

from foresight_tui.campaign.character import Character
from foresight_tui.campaign.editing import Editor
from foresight_tui.campaign.entry import Entry
from foresight_tui.campaign.history import Recipe
from foresight_tui.campaign.players import shows_numbers
from foresight_tui.campaign.values import is_number, whole
from foresight_tui.commands.amending import amend_with
from foresight_tui.commands.characters import log_changes
from foresight_tui.commands.core.attempts import OPTIONS
from foresight_tui.commands.core.desk import Desk
from foresight_tui.commands.core.naming import need_character, need_characters
from foresight_tui.commands.core.play import Outlook, Play, Reply
from foresight_tui.commands.core.registry import Key, command
from foresight_tui.commands.core.throws import (
    fraction,
    side_of,
    spell_rerolls,
    take_rerolls,
    title_of,
)
from foresight_tui.commands.core.words import Words, plain_words, roll_words
from foresight_tui.errors import Refusal
from foresight_tui.rules.decisive.engine import DICE, Die, Throw, chance_on_reroll
from foresight_tui.rules.ruleset import Feature
from foresight_tui.text import capital, count, joined, listing, matching, percent, signed


def _take_die(words: Words) -> tuple[Die | None, str]:
    """The die comes last, by any start of its name: `fu`, `fudge=+1` or `fudge =+1`."""
    faces = words.take(lambda word: word.keyword.startswith("="))
    if not words:
        return None, ""
    last = words.left[-1]
    found = [die for die in DICE if matching(last.key or last.keyword, [die])]
    if len(found) != 1:
        return None, ""
    words.left.pop()
    return found[0], last.text if last.key else faces[-1].text[1:] if faces else ""


def _last_throw(desk: Desk, words: Words) -> tuple[Recipe, int, Throw]:
    """The last roll, and which of its throws is meant: that of whoever is named, or a PC's."""
    campaign, step = desk.campaign, desk.last_rolled()
    recipe = step.recipe if step else None
    logged = map(campaign.all(Entry).get, recipe.entries if recipe else ())
    throws = [entry.roll for entry in logged if entry and isinstance(entry.roll, Throw)]
    if not recipe or not throws:
        raise Refusal("There is no roll to spend a kudo on. `task` rolls something.")
    rollers = [campaign.characters.get(throw.attempt.who) for throw in throws]
    pcs = [each for each in rollers if each and each.kind == "pc"]
    if words:
        meant: Character | None = need_character(campaign, words)
        if meant and meant not in rollers:
            raise Refusal(f"The last roll was not {meant.name}'s. `undo` goes back to theirs.")
    elif len(pcs) > 1:
        raise Refusal(f"Whose kudo? Name {listing((pc.name for pc in pcs), 'or')}.")
    else:
        meant = pcs[0] if pcs else rollers[0]
    return recipe, rollers.index(meant), throws[rollers.index(meant)]


def _foresee_reroll(desk: Desk, text: str) -> Outlook | None:
    """Which die is worth the kudo. An opposed roll has no difficulty to count against."""
    words = Words(plain_words(text))
    _take_die(words)
    recipe, _, throw = _last_throw(desk, words)
    if recipe.line.split()[0] in ("oppose", "attack"):
        return None
    chances = {die: chance_on_reroll(throw, die) for die in throw.dice}
    return Outlook(
        joined(title_of(throw.attempt), "a success" if throw.success else "a failure"),
        lines=[f"A new {d} die succeeds {fraction(c)} = {percent(c)}" for d, c in chances.items()],
    )


@command(
    "kudo [WHO] factor | fudge | luck [=FACE]",
    "Spend a kudo to reroll one die of the last roll, once. The new face stands.",
    needs=Feature.FACTORS,
    keys=(Key("K", "kudo"),),
    scope="desk",
    keywords=DICE,
    foresees=_foresee_reroll,
)
def kudo(desk: Desk, words: Words) -> Reply:
    desk.store.refresh()
    die, face = _take_die(words)
    if die is None:
        raise Refusal("Reroll which die? End with factor, fudge or luck.")
    recipe, nth, throw = _last_throw(desk, words)
    words.finish("A kudo rerolls one die.")
    spender = desk.campaign.characters.get(throw.attempt.who)
    rerolls = take_rerolls(Words(roll_words(recipe.line, OPTIONS)))
    if spender is None:
        raise Refusal("That roll was nobody's, so there are no kudos to spend on it.")
    if nth in rerolls:
        raise Refusal("A kudo has already been spent on that roll, and its new face stands.")
    if not spender.kudos:
        raise Refusal(f"{spender.name} has no kudos to spend.")
    if die not in throw.dice:
        raise Refusal(f"The {die} die was not thrown for that roll.")
    rerolls[nth] = die, side_of(die, face) if face else None

    def pay(play: Play) -> None:
        payer = play.characters[spender.id]
        play.change(payer, kudos=max(0, payer.kudos - 1))
        text = f"{payer.name} spends a kudo."
        play.log(text, "" if throw.attempt.secret else text, [payer], quiet=True)

    was = {"factor": capital(throw.factor), "fudge": signed(throw.fudge), "luck": throw.luck}[die]
    label = f"{spender.name}'s kudo rerolled the {die} die (was {was})"
    reply = amend_with(desk, spell_rerolls(rerolls), label, pay, nth)
    reply.data["kudos"] = left = desk.campaign.characters[spender.id].kudos
    reply.text += f"\n{spender.name} has {count(left, 'kudo')} left."
    return reply


@command(
    "award [WHO … | party] [N]",
    "Give kudos.",
    "award ines",
    needs=Feature.FACTORS,
    keywords=("party",),
)
def award(play: Play, words: Words) -> None:
    numbers = words.take(lambda word: is_number(word.keyword))
    number = whole("An award", numbers[-1].text, 1, 99) if numbers else 1
    for character in need_characters(play, words, play.selected):
        character = play.change(character, kudos=character.kudos + number)
        text = f"{character.name} gets {count(number, 'kudo')}, and has {character.kudos}."
        play.log(text, text if shows_numbers(character) else "", [character])
        play.data["kudos"] = character.kudos


@command(
    "count [WHO …] NAME +N | N",
    "Change or set a counter of your own, such as hits.",
    "count teo hits +1",
    needs=Feature.FACTORS,
    keys=(Key("d", "counter", "combat", "{who} "),),
)
def count_up(play: Play, words: Words) -> None:
    numbers = words.take(lambda word: is_number(word.keyword))
    if words.flag("secret", "hidden"):
        raise Refusal("The players see a PC's counters. Keep a secret one in a `note`.")
    # The last word is the counter's, even if someone's name starts with it.
    last = words.left.pop() if words else None
    if not numbers or not last or last.kind != "word" or _is_only_a_name(play, last.text, words):
        raise Refusal("Count what, and by how much? For example: hits +1")
    everyone = need_characters(play, words, play.selected)
    editor, typed = Editor(play), f"{words.rest()} {last.text}".strip()
    counters = {name for each in play.characters.values() for name in each.tracks}
    found = matching(typed, sorted(counters))
    if len(found) > 1:
        raise Refusal(f"That counter could be {listing(found, 'or')}.")
    key = editor.exact_key(f"counter:{found[0] if found else typed}")
    key = "kudos" if key == "counter:Kudos" else key
    for character in everyone:
        log_changes(play, character, editor.apply(character, key, numbers[-1].text))


def _is_only_a_name(play: Play, typed: str, before: Words) -> bool:
    return not before and bool(play.roster.matching(typed))
