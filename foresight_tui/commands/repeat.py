"""Making the last roll again, with new dice."""

from msgspec.structs import replace

from foresight_tui.campaign.entry import Entry
from foresight_tui.campaign.history import Move
from foresight_tui.campaign.state import Campaign
from foresight_tui.commands.desk import Desk, finish_line, read_line
from foresight_tui.commands.play import Play
from foresight_tui.commands.recent_rolls import recent_moves
from foresight_tui.commands.registry import Key, command, reviser_of
from foresight_tui.commands.words import Words
from foresight_tui.errors import Refusal
from foresight_tui.game.amend import action_of
from foresight_tui.game.game import Action
from foresight_tui.game.meetings.steps import MeetingStep
from foresight_tui.game.procedures.odds import in_play
from foresight_tui.game.procedures.stages import RollStage
from foresight_tui.game.tasks import Attempt, RollTask
from foresight_tui.rules.foresight.task import Roll
from foresight_tui.wording.reply import Reply


def _last_repeatable(desk: Desk) -> Action:
    for move, _, _ in recent_moves(desk):
        if (action := action_of(move)) and action.repeats and not action.by:
            _check_in_hand(desk, move, action)
            return _following_its_roller(desk.campaign, move, action.again())
    raise Refusal("No task or attack has been rolled lately. `task` rolls something.")


def _check_in_hand(desk: Desk, move: Move, action: Action) -> None:
    """A meeting's or a stage's new roll replaces the old, so the game must not have moved on."""
    campaign = desk.campaign
    if isinstance(action, MeetingStep):
        is_in_hand = action.meeting == campaign.scene.meeting
    elif isinstance(action, RollStage):
        job = in_play(campaign)
        since = job.results[action.index :] if job and job.id == action.job else ()
        is_in_hand = bool(since) and all(result.quality for result in since)  # none is skipped
    else:
        return
    if not is_in_hand or desk.last_rolled().move != move.id:
        raise Refusal(
            "The last task was in a meeting or a procedure, and the game has moved on. "
            "Type its line with `again`."
        )


def _following_its_roller(campaign: Campaign, move: Move, action: Action) -> Action:
    """A bare Score may have been given a name since."""
    if isinstance(action, RollTask) and not action.attempt.who:
        for entry in campaign.all(Entry).values():
            if entry.move == move.id and isinstance(entry.roll, Roll) and entry.roll.task.who:
                task = entry.roll.task
                named = Attempt(task.who, task.ability, action.attempt.bare, action.attempt.terms)
                return replace(action, attempt=named)
    return action


def _repeat(desk: Desk, play: Play, text: str) -> None:
    desk.check_shown()
    with desk.store.reading_history():
        action = _last_repeatable(desk)
    reviser = reviser_of(play.campaign.rules, action)
    assert reviser, "an action that repeats has a reviser"
    if reason := reviser[0].why_not(play.campaign):
        raise Refusal(reason)
    words = read_line(play, reviser[0], text)
    action = reviser[1](play, words, action)
    words.finish(f"It takes what that line does: {reviser[0].form}")
    play.do(action)
    finish_line(play, words)
    play.reply.tab = reviser[0].shows


@command(
    "repeat [CHANGES]",
    "Roll the last task or attack again, with new dice. A persuasion or a stage is a task.",
    "roll 2d6",
    "repeat",
    keys=(Key(".", "again", enter=True),),
    scope="desk",
    syntax="text",
    found_by="again reroll",
)
def repeat(desk: Desk, words: Words) -> Reply:
    return desk.act(lambda play: _repeat(desk, play, words.raw))
