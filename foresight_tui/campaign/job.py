from msgspec import Struct

from foresight_tui.campaign.character import Trait
from foresight_tui.campaign.record import Record
from foresight_tui.rules.foresight.quality import Quality
from foresight_tui.rules.procedures.interpreter import Plan


class StageResult(Struct, frozen=True, omit_defaults=True):
    quality: Quality | None = None  # none, if skipped
    passed: bool = True
    detected: bool = False
    verdict: str = ""
    secret: bool = False
    tied: tuple[int, ...] = ()  # the opponents who alone go on to the next try


class Job(Record, frozen=True):
    """A procedure under way."""

    name: str
    plan: Plan
    who: int = 0
    who_name: str = ""
    opponents: tuple[int, ...] = ()
    results: tuple[StageResult, ...] = ()  # the latest try at each stage so far
    elapsed: int = 0
    busy_until: int = 0  # when the stages so far are done, whether or not the clock is there yet
    detected: bool = False
    spoiled: bool = False
    outcome: str = ""
    secret: bool = False
    bare: tuple[int, int] | None = None  # a Score and BEF, where nobody is named
    design: Trait | None = None  # one that is on no sheet, since nobody named drew it

    @property
    def stage(self) -> int:
        """The index of the stage that is to be rolled next."""
        return next((n for n, r in enumerate(self.results) if not r.passed), len(self.results))

    @property
    def lost(self) -> bool:
        """It has ended short of success."""
        tried = self.results[self.stage : self.stage + 1]
        failed = any(result.verdict != "tie" for result in tried)
        return self.spoiled or (failed and self.plan.procedure.stages[self.stage].final)

    @property
    def over(self) -> bool:
        return self.lost or self.stage == len(self.plan.procedure.stages)
