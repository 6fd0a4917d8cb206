"""Tasks and contests."""

from foresight_tui.game.opposed import Contested, SideRolled
from foresight_tui.game.tasks import PartyRolled, TaskRolled
from foresight_tui.wording.aliases import PublicNames
from foresight_tui.wording.players.allowed import narrates, story_of_a_try, tells
from foresight_tui.wording.players.rolls import open_purpose, roll_line
from foresight_tui.wording.players.sight import are_known, rollers
from foresight_tui.wording.rolls import who_won


@tells(TaskRolled, PartyRolled)
def rolled(names: PublicNames, event: TaskRolled | PartyRolled) -> str:
    return roll_line(names, event.roll)


@tells(SideRolled)
def side_rolled(names: PublicNames, event: SideRolled) -> str:
    task = event.roll.task
    if not task.who and event.rival.who and not task.public:
        return ""  # a bare Score that opposes someone is an NPC's
    return roll_line(names, event.roll, die_only=not are_known(names, task, event.rival))


@narrates(SideRolled)
def side_tried(names: PublicNames, event: SideRolled) -> str:
    return story_of_a_try(names, event, went="")


@tells(Contested)
def contested(names: PublicNames, event: Contested) -> str:
    sides = event.first.task, event.second.task
    return f"{who_won(event.winner, *rollers(names, *sides))}." if are_known(names, *sides) else ""


@narrates(Contested)
def contest_won(names: PublicNames, event: Contested) -> str:
    return contested(names, event) if open_purpose(names) else ""
