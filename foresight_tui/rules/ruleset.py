"""The three rule sets: their tables, and the features that decide which commands each has."""

from collections.abc import Callable, Mapping
from enum import Flag, auto

from msgspec import Struct

from foresight_tui.rules.foresight import damage, gear, skills, wounds
from foresight_tui.rules.foresight.damage import Harm, Hit
from foresight_tui.rules.foresight.edition import CURRENT, FIRST, Edition
from foresight_tui.rules.foresight.gear import Armour, Protection, Stock, Weapon
from foresight_tui.rules.foresight.quality import Quality
from foresight_tui.rules.foresight.skills import SkillRule
from foresight_tui.rules.foresight.wounds import WoundTrack
lazy from foresight_tui.rules.foresight.first.charts import stock_1986


class Feature(Flag):
    NOTHING = 0
    QUALITY = auto()  # Score × EF and QRs, with wounds, meetings and procedures
    EXHAUSTION = auto()  # exhaustion tracks, power pools, Shaken and toughness rolls
    ROUNDS = auto()  # act or wait, reactions and Block
    FAMILIARITIES = auto()  # G, T and E
    STAMINA = auto()  # fatigue points, Pain Resistance and armour by location
    PULSES = auto()  # initiative by side, speed and AP
    FACTORS = auto()  # the factor and fudge dice, with kudos and a plain turn list


class Book(Struct, frozen=True, eq=False):
    """One ForeSight edition's tables."""

    edition: Edition
    attributes: Mapping[str, str]
    skills: Mapping[str, SkillRule]
    stand_ins: Mapping[str, str]
    spare_levels: int  # added to a skill's level limit
    toughness: tuple[str, ...]  # the abilities that can bear pain, the better of which does
    track: WoundTrack
    harm: Callable[[Hit, Quality, Protection, int, str], Harm]
    stock: Callable[[], Stock]

    @property
    def weapons(self) -> tuple[Weapon, ...]:
        return self.stock().weapons

    @property
    def armours(self) -> tuple[Armour, ...]:
        return self.stock().armours


class RuleSet(Struct, frozen=True, eq=False):
    id: str
    title: str
    features: Feature
    round_word: str = "round"
    turn_word: str = "turn"
    book: Book | None = None

    def offers(self, feature: Feature) -> bool:
        return feature._value_ & self.features._value_ == feature._value_


def _stock_1986() -> Stock:
    return stock_1986()


RULE_SETS = {
    rules.id: rules
    for rules in (
        RuleSet(
            "current",
            "ForeSight",
            Feature.QUALITY | Feature.EXHAUSTION | Feature.ROUNDS,
            book=Book(
                CURRENT,
                skills.ATTRIBUTES,
                skills.SKILLS,
                skills.STAND_INS,
                0,
                ("WP", "EN"),
                wounds.TRACK,
                damage.harm_today,
                lambda: gear.STOCK,
            ),
        ),
        RuleSet(
            "1986",
            "ForeSight (1986)",
            Feature.QUALITY | Feature.FAMILIARITIES | Feature.STAMINA | Feature.PULSES,
            round_word="turn",
            turn_word="pulse",
            book=Book(
                FIRST,
                skills.ATTRIBUTES_1986,
                skills.SKILLS_1986,
                skills.STAND_INS_1986,
                2,
                ("Pain Resistance",),
                wounds.TRACK_1986,
                damage.harm_1986,
                _stock_1986,
            ),
        ),
        RuleSet("decisive", "Decisive Factor", Feature.FACTORS),
    )
}
