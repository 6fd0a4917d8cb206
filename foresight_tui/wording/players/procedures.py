"""The stages of a procedure."""

from msgspec.structs import replace

from foresight_tui.campaign.knowledge import as_they_reckon
from foresight_tui.game.procedures.stages import StageRolled
from foresight_tui.rules.foresight.quality import Quality
from foresight_tui.text import joined
from foresight_tui.wording.aliases import PublicNames
from foresight_tui.wording.players.allowed import narrates, story_of_a_try, tells


def _went_well(names: PublicNames, event: StageRolled) -> bool | None:
    """None, if they cannot tell."""
    roll = replace(event.roll, task=replace(event.roll.task, veiled=False))
    if (event.on_secrets and not roll.task.public) or not as_they_reckon(names.game, roll):
        return None
    return roll.quality <= min(roll.task.needs, Quality.BARE)


@tells(StageRolled)
def rolled(names: PublicNames, event: StageRolled) -> str:
    # The GM's own title for it is no more theirs than its settings, which are in its SC.
    title, who = event.job.plan.procedure.title, event.roll.task.who
    what = f"{title}: {event.stage.name}" if event.job.name == title else event.stage.name
    went = _went_well(names, event)
    result = f"rolled {event.roll.die}" if went is None else "success" if went else "failure"
    return joined(names[who] if who else "", what, result)


@narrates(StageRolled)
def attempted(names: PublicNames, event: StageRolled) -> str:
    went = _went_well(names, event)
    return story_of_a_try(names, event, "" if went is None else "succeeded" if went else "failed")
