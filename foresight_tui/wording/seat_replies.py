"""What a seat is told in reply. Its text is only ever lines that the log holds for that player."""

from typing import Any

from msgspec.structs import replace

from foresight_tui.campaign.entry import Entry
from foresight_tui.campaign.knowledge import as_they_reckon
from foresight_tui.campaign.penalties import task_for
from foresight_tui.campaign.players_table import THE_GMS
from foresight_tui.campaign.state import Campaign
from foresight_tui.game.answers import Answer
from foresight_tui.game.combat.attack import Attack
from foresight_tui.game.combat.current.manoeuvre import Manoeuvre
from foresight_tui.game.decisive.rolls import Contest
from foresight_tui.game.game import Action
from foresight_tui.game.permission import Objection
from foresight_tui.game.plain_dice import RollDice
from foresight_tui.game.tasks import RollTask
from foresight_tui.rules.decisive.factors import Throw, chance_of
from foresight_tui.rules.foresight.task import UNNAMED, Roll, Task
from foresight_tui.text import capital, joined
from foresight_tui.wording import rolls
from foresight_tui.wording.players_view import PlayersView
from foresight_tui.wording.reply import Outlook, Reply

OBJECTIONS: dict[Objection, str] = {
    "not theirs": "A seat acts only for its own character.",
    "the GM's": "That is for the GM to do. `whisper` asks them.",
    "overrules": "A seat can claim modifiers. Other numbers, and secrecy, are the GM's.",
    "typed": "At this table, seats do not type dice. Leave the die out, and it is rolled.",
    "another's die": "That die is not yours to type.",
    "not their turn": "It is not your turn.",
    "not in sight": "Nobody of that name is in sight.",
    "not carried": "That weapon is not on your sheet.",
    "not asked": "That roll is no longer asked of you.",
    "one factor": "An attack takes ATTRIBUTE/SKILL. Only the GM can fix what decides it.",
    "too late": "You have acted in this turn. Declare when the next one opens.",
}


def _as_shown(table: Campaign, task: Task, action: Action) -> Task:
    """Without what the GM keeps from them, or the GM's names for the rest."""
    own = (
        task_for(table, table.characters[task.who], task.ability).modifiers if task.ability else ()
    )
    known = {UNNAMED, "reaction", *(each.name for each in own)}
    if isinstance(action, RollTask) and not action.asked:
        known |= {each.name for each in action.attempt.terms.modifiers}
    elif terms := getattr(action, "terms", None):
        known |= {each.name for each in terms.modifiers}
    counted = (each for each in task.modifiers if each.name not in task.off)
    lines = (
        replace(
            each,
            name=each.name if each.name in known else THE_GMS,
            value=each.value - each.untold,
            untold=0,
        )
        for each in counted
        if each.value != each.untold
    )
    return replace(task, modifiers=tuple(lines), off=(), name=table.characters[task.who].name)


def outlook_at_seat(table: Campaign, action: Action, outlook: Outlook) -> Outlook | None:
    """Only their own chance: what a hit would do depends on its target's numbers."""
    task = outlook.task
    if isinstance(action, Contest) or not task or task.secret or task.veiled:
        return None
    if not isinstance(task, Task):
        title = rolls.pair_of(task)
        return Outlook(title, task, outlook.lines, {"chance": rolls.fraction(chance_of(task))})
    if action.asked or isinstance(action, Answer):
        task = _as_shown(table, task, action)
    title = outlook.title if isinstance(action, Attack) else task.ability
    return Outlook(title, task)


def reply_at_seat(table: Campaign, action: Action, news: list[Entry], gms: Reply) -> Reply:
    lines = [line for entry in news if (line := entry.heard_by(action.by))]
    return Reply("\n".join(lines) or "Done.", _data(table, action, news, gms.data))


def _data(
    table: Campaign, action: Action, news: list[Entry], gms: dict[str, Any]
) -> dict[str, Any]:
    if isinstance(action, RollDice):
        return {key: gms[key] for key in ("dice", "total")}
    for entry in news:
        roll = entry.roll
        if isinstance(roll, Roll) and roll.task.who == action.by:
            die_only = roll.task.secret or isinstance(action, Manoeuvre)
            known = None if die_only else as_they_reckon(table, roll)
            if known is None:
                return {"roll": roll.die}
            task = _as_shown(table, roll.task, action)
            return rolls.roll_data(replace(known, task=task), table.edition)
        if isinstance(roll, Throw) and roll.attempt.who == action.by:
            faces = {"factor": roll.factor, "fudge": roll.fudge, "luck": roll.luck or None}
            if roll.attempt.secret or roll.attempt.veiled:
                return faces
            if roll.opposed:
                won = {"winner": gms["winner"]} if isinstance(action, Contest) else {}
                return {"first": faces | {"total": roll.total}, **won}
            chance = rolls.fraction(chance_of(roll.attempt))
            return faces | {"total": roll.total, "success": roll.success, "chance": chance}
    return {}


def order_reply(view: PlayersView, round_: int) -> Reply:
    lines = [joined(each.name, each.state, "now" if each.now else "") for each in view.order]
    if view.others:
        lines += ["Also here:", *(joined(each.name, each.state) for each in view.others)]
    data = {
        "round": round_,
        "turn": next((each.name for each in view.order if each.now), None),
        "order": [each.name for each in view.order],
        "others": [each.name for each in view.others],
    }
    tracks = (track.text for track in view.tracks)
    return Reply("\n".join((capital(view.round), *tracks, *lines)), data)
