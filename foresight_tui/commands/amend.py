"""Second thoughts on a roll: amending it, or giving an attack another target."""

from msgspec.structs import replace

from foresight_tui.campaign.entry import Entry
from foresight_tui.campaign.history import moves_of
from foresight_tui.commands.amendment import Amendment, die_of, not_a_roll
from foresight_tui.commands.desk import Desk
from foresight_tui.commands.recent_rolls import roll_meant, taken_option
from foresight_tui.commands.registry import Key, command
from foresight_tui.commands.words import Words, spelled
from foresight_tui.errors import Refusal
from foresight_tui.game.amend import tag_of
from foresight_tui.game.casting import Cast
from foresight_tui.game.combat.attack import Attack
from foresight_tui.game.combat.damage import Damage
from foresight_tui.game.decisive.rolls import Contest
from foresight_tui.game.plain_dice import RollAmount
from foresight_tui.text import quote
from foresight_tui.wording.reply import Outlook, Reply


def die_to_correct(desk: Desk) -> str | None:
    """What an amendment of the die just typed starts with, if the last change was a roll."""
    log = desk.campaign.all(Entry)
    entry = log.get(desk.store.undo[-1].rolled) if desk.store.undo else None
    if entry is None:
        return None
    theirs = [each for each in log.values() if each.move == entry.move and each.roll]
    several = len({die.name for die in map(die_of, theirs) if die}) < len(theirs)
    return (
        ""
        if entry.main or not entry.roll or (several and not entry.amended)
        else f"entry={entry.id} "
    )


def _shows_an_amount(desk: Desk) -> bool:
    """Whether the dice last shown were those of `spawn guard 1d4` or the like."""
    if not desk.store.undo or (step := desk.store.undo[-1]).rolled:
        return False
    with desk.store.reading_history():
        moves = moves_of(desk.store.whole(step))
    return any(tag_of(move) == RollAmount.__name__ for move in moves)


def _amendment(desk: Desk, text: str) -> tuple[Amendment, str, bool]:
    if not (named := taken_option("entry", text)):
        if _shows_an_amount(desk):
            raise Refusal(
                "Dice that gave a number or a time cannot be amended: undo the line. "
                "For an earlier roll, use `e` on the Log tab, or entry=ID."
            )
        return Amendment(desk, roll_meant(desk, text)), text.strip(), False
    entry = desk.campaign.all(Entry).get(int(named[1][:18])) if named[1].isdecimal() else None
    if entry is None:
        raise Refusal(
            f"No entry within undo's reach has the id {quote(named[1])}. `log` gives ids."
        )
    amendment = Amendment(desk, entry)
    if not any(each.rolled for each in amendment.past.entries):
        raise not_a_roll(entry)
    return amendment, named[0].strip(), entry.rolled


def _foresee_amendment(desk: Desk, text: str) -> Outlook | None:
    amendment, changes, picked = _amendment(desk, text)
    return amendment.outlook(changes, picked)


@command(
    "amend [entry=ID] [who=WHO] CHANGES",
    "Change the last roll, or that of a log entry, and redo its effects with the same dice. "
    "Amendments add up. Where several rolled, who= picks one.",
    "roll 2d6",
    "amend +1",
    keys=(Key("e", "amend", line="{entry}", firm=True),),
    scope="desk",
    syntax="text",
    foresees=_foresee_amendment,
    found_by="fix correct mistake forgot",
)
def amend(desk: Desk, words: Words) -> Reply:
    with desk.store.transaction():
        if not taken_option("entry", words.raw):
            desk.check_shown()
        amendment, changes, picked = _amendment(desk, words.raw)
        if not changes:
            raise Refusal("Amend it how? Add whatever that line should have had.")
        action = amendment.edited(changes, picked)
        return amendment.make(replace(action, amended=bool(action.by)), f"amended {changes}")


@command(
    "retarget WHO",
    "Put the last attack on someone else, keeping its dice.",
    keys=(Key("R", "retarget", "combat"),),
    scope="desk",
    syntax="text",
)
def retarget(desk: Desk, words: Words) -> Reply:
    with desk.store.transaction():
        desk.check_shown()
        amendment = Amendment(desk, desk.last_rolled())
        if not isinstance(amendment.action, Attack | Damage | Cast | Contest):
            raise Refusal("The last roll was not an attack, so it has no target.")
        changes = f"target={spelled(words.raw.strip(chr(34)))}"
        return amendment.make(amendment.edited(changes, picked=False), "retargeted")
