"""Effects that last for some rounds, or for a time on the clock."""

import re
from collections import defaultdict
from itertools import takewhile

from foresight_tui.campaign.effects import in_force
from foresight_tui.campaign.state import Campaign
from foresight_tui.campaign.values import whole
from foresight_tui.commands.parsing.amounts import no_spare_faces, roll_amount
from foresight_tui.commands.parsing.efforts import ADVANTAGE, DISADVANTAGE
from foresight_tui.commands.parsing.names import take_bearers
from foresight_tui.commands.parsing.times import read_length, read_when, round_length
from foresight_tui.commands.play import Play
from foresight_tui.commands.registry import Key, command
from foresight_tui.commands.words import Word, Words
from foresight_tui.errors import Refusal
from foresight_tui.game.effects import SetEffect
from foresight_tui.rules.durations import NUMBERS, ROUND_WORDS, in_figures, moment, unit_size
from foresight_tui.rules.foresight.task import UNNAMED, Modifier
from foresight_tui.rules.foresight.wounds import SENSES
from foresight_tui.rules.formulas import read_formula
from foresight_tui.rules.ruleset import Feature
from foresight_tui.text import capital, choose, clean_name, fold, quote
from foresight_tui.wording.summary import effect_lines

_ENDINGS = ("off", "end", "ends", "over", "none", "clear", "cancel", "remove")
_SPELT = (*NUMBERS, "a", "an", "half")
_UNITS = ("second", "minute", "min", "hour", "day", "week", "year", "round", "turn")
_UNMEASURED = """permanent permanently forever indefinitely fight scene night overnight today
    tonight tomorrow""".split()
_STATES = set(SENSES) - {"clear"}
_IN_ROUNDS = re.compile(rf"(.+?) ?(?:{'|'.join(ROUND_WORDS)})?")
_EFFECT = {
    "keys": (Key("c", "effect", "combat", "{who} "),),
    "syntax": "roll",
    "keywords": ("until", "off"),
}
_LASTS = (
    "A length with a unit runs on the clock. A bare number is rounds, and ends at this point of a "
    "later one. `off` ends it now. Alone, it lists them."
)


@command(
    "effect [WHO …] NAME TIME | ROUNDS | off",
    f"Note an effect. {_LASTS}",
    "effect teo blinded 10m",
    needs=Feature.FACTORS,
    found_by="condition status buff poison drug spell",
    **_EFFECT,
)
@command(
    "effect [WHO …] NAME TIME | ROUNDS | off [+N]",
    f"Set an effect, whose modifier applies by itself. {_LASTS}",
    "effect teo drugged 10m -1",
    "init",
    "effect foes dazzled 2 -1",
    "effect smoke 3",
    needs=Feature.QUALITY,
    found_by="condition status buff poison drug spell",
    **_EFFECT,
)
def effect(play: Play, words: Words) -> None:
    campaign = play.campaign
    if not words:
        return play.say(*effect_lines(campaign) or ["No effects are in force."])
    words.flag("secret")  # as every effect is
    faces = [
        face for word in words.take(lambda w: w.kind == "die") for face in word.text.split(",")
    ]
    _rejoin_dice(words)
    _refuse_a_second(words)
    before_it = [*takewhile(lambda word: word.kind != "modifier", words.left)]
    if (modifiers := words.modifiers()) and not campaign.rules.book:
        raise Refusal("Here an effect changes no roll by itself, so leave out the signed number.")
    label = next((each.name for each in modifiers if each.name != UNNAMED), "")
    if _is_a_unit(label):
        raise Refusal("An effect's length takes no sign. Give the whole of it from now, as in 10m.")
    length = _take_length(words)
    after_it = words.left[len(before_it) :]
    last = words.left[-1].keyword if words.left[2:] else ""
    if not campaign.rules.book and last in (*ADVANTAGE, *DISADVANTAGE):
        raise Refusal("Here an effect changes no roll by itself, so add that word to each roll.")
    bearers, name = take_bearers(campaign, words, "effect", label)
    words.finish()
    if after_it and not label and len(name) > len(" ".join(word.text for word in after_it)):
        raise Refusal(
            f"{quote(after_it[0].text)} means nothing here. An effect counts on all their rolls. "
            "If that is part of its name, put it before the number."
        )
    who, name = tuple(each.id for each in bearers), capital(clean_name(name))
    rounds, seconds = _lasts(play, length, faces)
    no_spare_faces(faces)
    names = [each.name for each in in_force(campaign) if not who or each.who in who]
    if length in ("0", *_ENDINGS):
        name = choose(name, names, "effect")
    elif not rounds and not seconds:
        raise Refusal(f"{name} would last no time at all. `off` ends an effect.")
    name = next((each for each in names if fold(each) == fold(name)), name)
    for value, theirs in _by_value(campaign, name, who, modifiers).items():
        play.do(SetEffect(name, tuple(filter(None, theirs)), value, rounds, seconds))
    if fold(name) in _STATES and campaign.rules.book and who and length not in ("0", *_ENDINGS):
        play.report.afterword.append(f"For the rules' own state, use `set WHO {fold(name)}`.")
    return None


def _by_value(
    campaign: Campaign, name: str, who: tuple[int, ...], modifiers: list[Modifier]
) -> dict[int, list[int]]:
    """With no modifier typed, an effect that is given a new length keeps its own."""
    kept = {each.who: each.value for each in in_force(campaign) if each.name == name}
    bearers = defaultdict(list)
    for id_ in who or (0,):
        bearers[sum(m.value for m in modifiers) if modifiers else kept.get(id_, 0)].append(id_)
    return bearers


def _is_a_unit(word: str) -> bool:
    return bool(unit_size(word, round_seconds=1))


def _rejoin_dice(words: Words) -> None:
    """The +1 of `1d4+1 rounds` is part of the length."""
    for index in range(len(words.left) - 1, 0, -1):
        before, word = words.left[index - 1 : index + 1]
        has_unit = word.kind == "modifier" and _is_a_unit(word.text or "".join(word.followers[:1]))
        is_added = has_unit or (word.kind == "modifier" and word.glued)
        text = before.typed + word.typed
        if is_added and re.fullmatch(r"[0-9]*d[0-9]+", before.keyword):
            words.left[index - 1 : index + 1] = [Word("word", text, text)]
        elif has_unit and before.keyword.isdigit():
            raise Refusal(f"{quote(text)} is not one length. Give a number, or dice such as 1d3.")


def _refuse_a_second(words: Words) -> None:
    places = [n for n, word in enumerate(words.left) if word.kind == "modifier"]
    if places and places[-1] - places[0] >= len(places):
        raise Refusal("That has two signed numbers. A line sets one effect, with one modifier.")


def _take_length(words: Words) -> str:
    """It runs from its first word to the end of the line."""
    said = [word.keyword for word in words.left]
    if said[1:] and said[-1] in _ENDINGS:
        return words.left.pop().keyword
    for index, word in enumerate(said):
        after = said[index + 1 :]
        # D6 may be someone's label.
        is_die = re.match(r"d[0-9]", word) and (_is_a_unit(after[0]) if after else index)
        is_spelt = index and after and word in _SPELT and after[-1].removesuffix("s") in _UNITS
        if word in ("for", "until", "till") or is_die or is_spelt or re.match(r"[0-9(]", word):
            tail = words.left[index:]
            del words.left[index:]
            return " ".join(each.typed for each in tail).lower().removeprefix("for ")
    if said[2:] and said[-1].removesuffix("s") in (*_UNITS, *_UNMEASURED):
        raise Refusal(
            "For how long? Give a number of rounds, or a time such as 10m. "
            f"If {quote(said[-1])} is part of the effect's name, put that in quotes."
        )
    return ""


def _lasts(play: Play, length: str, faces: list[str]) -> tuple[int, int]:
    """Rounds of the fight that is under way, or else seconds."""
    fight, now = play.campaign.fight, play.campaign.scene.clock
    under_way = bool(fight and fight.round)
    if length in _ENDINGS:
        return 0, 0
    if length.startswith(("until ", "till ")):
        if (until := read_when(play, length).rolled(play, faces)) < now:
            raise Refusal(f"{moment(until)} has gone by. It is now {moment(now)}.")
        return 0, until - now
    if not length and not under_way:
        raise Refusal("For how long? For example: effect amy drugged 10m")
    found = _IN_ROUNDS.fullmatch(in_figures(length) or "1")
    read = read_formula(found[1]) if found and re.fullmatch(r"[-+0-9dx*() ]+", found[1]) else None
    if not read or read.rest:
        return 0, read_length(play, length).rolled(play, faces)
    rounds = whole("Rounds", str(roll_amount(play, read.formula, faces)), 0)
    if under_way or not rounds:
        return rounds, 0
    if not round_length(play):
        raise Refusal("No fight is under way to count rounds in. Give a time, such as 10m.")
    return 0, rounds * round_length(play)
