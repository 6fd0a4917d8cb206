"""Rewrites an earlier line, to amend or repeat it."""

from foresight_tui.commands.core.composing import OFFERS
from foresight_tui.commands.core.registry import find
from foresight_tui.commands.core.words import Words
from foresight_tui.rules.ruleset import RuleSet

# Options that hold what a die showed, though they are not numbered dice.
FACES = ("factor", "fudge", "luck", "kudo")


def merged(line: str, addition: str, rules: RuleSet) -> str:
    """Modifiers add up. A die or an option takes the place of the old one."""
    if not addition:
        return line
    command, text = find(line, rules)
    old, new = command.parse(text), command.parse(addition)
    (old_split, old_tail), (new_split, new_tail) = (
        old.cut(*command.splits),
        new.cut(*command.splits),
    )
    if new_split and not old_split and new_split == "vs":
        # Against the last roll, the second side is the only one on the line.
        new, new_split, new_tail = Words([*new.left, *new_tail.left]), "", Words()
    _supersede(old, new)
    _supersede(old_tail, new_tail)
    if old_split != "vs":
        old_tail.take(lambda word: word.key and any(word.key == other.key for other in new.left))
    parts = (command.name, old, new, new_split or old_split, old_tail, new_tail)
    return " ".join(str(part) for part in parts if part)


def without_dice(line: str, rules: RuleSet) -> str:
    """And without the words that lean on whichever roll came last."""
    command, text = find(line, rules)
    words = command.parse(text)
    words.take(lambda word: word.kind == "die" or word.key in (*command.dice, *FACES))
    words.flag(*OFFERS)
    return f"{command.name} {words}"


def _supersede(old: Words, new: Words) -> None:
    places = {(word.kind, word.key) for word in new.left if word.kind in ("die", "option")}
    old.take(lambda word: (word.kind, word.key) in places)
