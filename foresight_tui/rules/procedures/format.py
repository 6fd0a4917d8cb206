"""The TOML format of a procedure. docs/procedures.md describes it for GMs."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

type Small = Annotated[int, Meta(ge=-999, le=999)]
type Bar = Literal[1, 2, 3, 4, 7, 10]
type Ratio = (
    Annotated[str, Meta(pattern=r"^[0-9]{1,4}(/[1-9][0-9]{0,3})?$")]
    | Annotated[int, Meta(ge=0, le=9999)]
)
type Name = Annotated[str, Meta(pattern=r"\S", max_length=60)]
type Effect = Literal["", "repair", "design", "build", "raise", "restore", "yield"]


class Part(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Option(Part, frozen=True):
    modifier: Small = 0
    time: Ratio = 1
    better: Small = 0  # steps by which the result improves
    note: str = ""


class Setting(Part, frozen=True):
    """A choice among options, or else a number, which counts as its own modifier."""

    default: str | Small
    options: dict[str, Option] = {}
    least: Small = -99
    most: Small = 99
    label: str = ""


class Counter(Part, frozen=True):
    """A secret roll by the opposition after a stage."""

    effect: Literal["detects", "resists", "learns", "opposes"]
    ability: str = ""
    rating: str = ""  # a setting that is the Score, in place of anyone's ability
    ease: str = "qr"  # qr, 5-qr, own, or a setting
    needs: Bar = 4
    beats: Literal["", "better", "equal"] = ""  # it must also match or beat the stage's QR
    modifiers: tuple[str, ...] = ()
    when: str = ""


class Stage(Part, frozen=True):
    name: Name
    ability: Name
    field: str = ""  # a field's name, or the setting that holds it
    modifier: Small = 0
    modifiers: tuple[str, ...] = ()
    appearance: Literal["", "Confidence", "Seduction"] = ""
    carry: Literal["", "minus", "product", "build", "ease"] = ""
    ease: Small | None = None
    limited_by: str = ""
    limits_ease: bool = False
    needs: Bar = 4
    time: str = ""
    timed_by: tuple[str, ...] = ()
    skippable: bool = False
    botch_ends: bool = False
    final: bool = False  # to fail or to lose is the outcome, and ends the procedure
    aside: bool = False  # a check on the side: no carry-over, no counter-rolls
    unopposed: bool = False  # no counter-rolls
    copies: str = ""  # a setting that says how many of this stage there are
    when: str = ""
    outcomes: dict[Literal["1", "2", "3", "4", "7", "10", "tie", "won", "lost"], str] = {}

    def remark(self, *results: str) -> str:
        """For the first of these that has one."""
        texts = {str(key): text for key, text in self.outcomes.items()}
        return next((texts[result] for result in results if result in texts), "")


class Procedure(Part, frozen=True):
    title: Name
    stages: Annotated[tuple[Stage, ...], Meta(min_length=1, max_length=20)]
    about: str = ""
    source: str = ""
    settings: tuple[str, ...] = ()
    counters: Annotated[tuple[Counter, ...], Meta(max_length=8)] = ()
    quality: Literal["last", "worst", "average"] = "last"
    at_best: str = ""  # a setting that holds the best QR that the whole can have
    patient: bool = False  # the one after `vs` is being treated
    follows_meeting: bool = False
    adult: bool = False
    effect: Effect = ""

    @property
    def can_be_detected(self) -> bool:
        return any(counter.effect == "detects" for counter in self.counters)


def conditions(when: str) -> list[tuple[str, str]]:
    """`a=x b` asks for setting a to be x, and for b to be anything but 0 or empty."""
    return [(name, wanted) for name, _, wanted in (part.partition("=") for part in when.split())]
