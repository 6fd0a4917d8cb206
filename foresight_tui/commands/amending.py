"""Second thoughts on a roll: amending it, and repeating it."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from foresight_tui.campaign.entry import Entry
from foresight_tui.campaign.history import Recipe, transplant
from foresight_tui.campaign.scene import Owed
from foresight_tui.campaign.state import Campaign
from foresight_tui.commands.core.composing import OFFERS
from foresight_tui.commands.core.desk import Desk, perform
from foresight_tui.commands.core.merging import merged, without_dice
from foresight_tui.commands.core.play import Outlook, Play, Reply
from foresight_tui.commands.core.registry import Key, command, find
from foresight_tui.commands.core.words import Words, spelled
from foresight_tui.errors import Refusal
from foresight_tui.rules.foresight.task import Roll
from foresight_tui.rules.ruleset import Feature

_EARLIER = re.compile(r"(build|against|PM) QR[0-9]+")


def _last_recipe(desk: Desk) -> Recipe:
    step = desk.last_rolled()
    if step is None or step.recipe is None:
        raise Refusal("Nothing has been rolled lately. `task` rolls something.")
    return step.recipe


def _rewound(desk: Desk, recipe: Recipe) -> Campaign:
    """The game just before the recipe was first run."""
    serials = [step.serial for step in desk.store.undo]
    if recipe.origin not in serials:
        raise Refusal("That roll is too long ago to amend.")
    return desk.store.reversing(reversed(desk.store.undo[serials.index(recipe.origin) :])).finish()


def _rerun(desk: Desk, past: Campaign, recipe: Recipe, serial: int) -> Play:
    play = desk.new_play(past, recipe)
    play.serial = serial
    perform(play, *find(recipe.line, past.rules))
    return play


def amend_with(
    desk: Desk, addition: str, label: str, also: Callable[[Play], None] | None = None, nth: int = 0
) -> Reply:
    """Run the last roll again with its dice, and swap its effects for the new ones."""
    with desk.store.transaction():
        recipe = _last_recipe(desk)
        past, present = _rewound(desk, recipe), desk.new_play()
        line = merged(recipe.line, addition, past.rules)
        amended = replace(recipe, line=line, asks=recipe.asks and desk.asks)
        old = _rerun(desk, past, recipe, present.serial)
        new = _rerun(desk, past, amended, old.serial)
        present.serial = new.serial
        if clash := transplant(present, old, new):
            what = getattr(clash, "name", "What it touched")
            raise Refusal(f"{what} has changed since that roll. Undo back to it, then amend.")
        _swap_log(present, old, new, recipe, label, nth)
        if _told(old) == _told(new) and not also:
            present.afterword.append("That made no difference to the roll.")
        if also:
            also(present)
        present.drop_each(Owed, lambda owed: owed.origin == recipe.origin)
        for id_ in new.before.get(Owed, ()):
            if id_ in new.all(Owed):
                present.put(new.all(Owed)[id_])
        present.reply = replace(new.reply, tab="")
        amended = replace(
            amended, dice=new.dice.thrown, ids=(*new.ids, *new.kept_ids), entries=tuple(new.entries)
        )
        return desk.commit(present, amended)


def _told(play: Play) -> list[Entry]:
    return [replace(play.all(Entry)[id_], id=0) for id_ in play.entries]


def _swap_log(present: Play, old: Play, new: Play, recipe: Recipe, label: str, nth: int) -> None:
    """The note goes on the nth entry. Time already spent stays spent, and a shared roll shared."""
    stale = [present.all(Entry)[id_] for id_ in recipe.entries if id_ in present.all(Entry)]
    firsts, fresh = ([play.all(Entry)[id_] for id_ in play.entries] for play in (old, new))
    was = next((entry.roll for entry in stale[nth:] if entry.roll), None)
    note = f"{label} (was QR{was.quality})" if isinstance(was, Roll) else label
    spent = sum(entry.seconds for entry in stale) < sum(entry.seconds for entry in firsts)
    shared = any(a.main and a.public != b.public for a, b in zip(stale, firsts, strict=False))
    for entry in stale:
        present.drop(entry)
    lines = list(new.lines)
    for index, entry in enumerate(fresh):
        if spent:
            entry = replace(entry, seconds=0)
        if shared and entry.main:
            entry = replace(entry, public=entry.in_full)
        if index == nth:
            lines = [f"{line} · {note}" if line is entry.text else line for line in lines]
            entry = replace(entry, text=f"{entry.text} · {note}")
        present.put(entry)
    present.say(*lines)


def _foresee_amendment(desk: Desk, text: str) -> Outlook | None:
    recipe = _last_recipe(desk)
    line = merged(recipe.line, text.strip(), desk.campaign.rules)
    return desk.preview(line, desk.new_play(_rewound(desk, recipe), recipe))


@command(
    "amend CHANGES",
    "Change the last roll and redo its effects, keeping every die. Amendments add up.",
    "roll 2d6",
    "amend +1",
    keys=(Key("e", "amend"),),
    scope="desk",
    syntax="text",
    foresees=_foresee_amendment,
)
def amend(desk: Desk, words: Words) -> Reply:
    if not words.raw:
        raise Refusal("Amend it how? Add whatever that line should have had.")
    return amend_with(desk, words.raw, f"amended {words.raw}")


@command(
    "retarget WHO",
    "Put the last attack on someone else, keeping its dice.",
    "attack ines s1",
    "retarget s2",
    needs=Feature.QUALITY,
    keys=(Key("R", "retarget", "combat"),),
    scope="desk",
    syntax="text",
)
def retarget(desk: Desk, words: Words) -> Reply:
    desk.store.refresh()
    if "target" not in find(_last_recipe(desk).line, desk.campaign.rules)[0].options:
        raise Refusal("The last roll was not an attack, so it has no target.")
    return amend_with(desk, f"target={spelled(words.raw.strip(chr(34)))}", "retargeted")


def _as_it_was(desk: Desk, recipe: Recipe) -> str:
    """Words that keep a line's roller, and what it built on, now that play has moved on."""
    campaign = desk.campaign
    entries = (campaign.all(Entry).get(id_) for id_ in recipe.entries)
    main = next((entry for entry in entries if entry and entry.main), None)
    if main is None or not isinstance(main.roll, Roll):
        return ""
    task, roller = main.roll.task, campaign.characters.get(main.roll.task.who)
    words = [f"{m.value:+}{spelled(m.name)}" for m in task.modifiers if _EARLIER.fullmatch(m.name)]
    command, text = find(recipe.line, campaign.rules)
    if not command.parse(text).flag(*OFFERS):
        words = []
    words += ["secret"] * bool(words and task.veiled)
    if roller and not main.group and "who" in command.options:
        words.append(f"who={spelled(roller.name, always=True)}")
    return " ".join(words)


def _repeat_line(desk: Desk, text: str) -> tuple[str, int]:
    rules = desk.campaign.rules
    for step in reversed(desk.store.undo):
        if step.recipe and find(step.recipe.line, rules)[0].repeats:
            line = merged(
                without_dice(step.recipe.line, rules), _as_it_was(desk, step.recipe), rules
            )
            return merged(line, text, rules), step.recipe.selected
    raise Refusal("Nothing has been rolled lately. `task` rolls something.")


@command(
    "repeat [CHANGES]",
    "Roll the last task or attack again, with new dice.",
    "roll 2d6",
    "repeat",
    keys=(Key(".", "again", enter=True),),
    scope="desk",
    syntax="text",
)
def repeat(desk: Desk, words: Words) -> Reply:
    with desk.store.transaction():
        return desk.play(*_repeat_line(desk, words.raw))
