"""Attributes and skills of both editions."""

from collections.abc import Mapping
from fractions import Fraction

from msgspec import Struct

from foresight_tui.rules.arithmetic import rounded

ORDINARY = 9
SKILL_EASE = 5
UNTRAINED = -2
CHARISMA_LEVEL = "Cha"


class SkillRule(Struct, frozen=True):
    parts: tuple[str, ...]
    divisor: int
    bef: int = SKILL_EASE
    familiarities: str = ""  # the letters of G, T and E that add to the BEF
    least_level: int | None = None  # set for a skill that everyone has
    secret: bool = False
    needs: int = 4

    def formula(self, values: Mapping[str, int]) -> int:
        return rounded(Fraction(sum(values[part] for part in self.parts), self.divisor))

    @property
    def limit(self) -> Fraction:
        """Skills with a half-weight formula may climb half as far again."""
        return Fraction(3, 2) if self.divisor > len(self.parts) else Fraction(1)

    @property
    def spelled(self) -> str:
        total = self.parts[0] if len(self.parts) == 1 else f"({'+'.join(self.parts)})"
        return total if self.divisor == 1 else f"{total}/{self.divisor}"


def _skills(
    *rows: tuple[str, int, str, str],
    everyone: Mapping[str, int],
    secret: tuple[str, ...] = (),
    hard: tuple[str, ...] = (),
) -> dict[str, SkillRule]:
    skills = {}
    for parts, divisor, ease, names in rows:
        *letters, bef = ease.split("+")
        for name in names.split(", "):
            skills[name] = SkillRule(
                tuple(parts.split("+")),
                divisor,
                int(bef),
                "".join(letters),
                everyone.get(name),
                name in secret,
                3 if name in hard else 4,
            )
    return dict(sorted(skills.items()))


ATTRIBUTES = {
    "ST": "Strength",
    "EN": "Endurance",
    "CO": "Coordination",
    "IN": "Intelligence",
    "PC": "Perception",
    "WP": "Willpower",
    "AP": "Appearance",
}

SKILLS = _skills(
    ("IN+PC", 2, "5", "Search, Initiative"),
    ("ST+CO", 2, "5", "Athletics, Melee"),
    ("CO+PC", 2, "5", "Stealth, Firearms, Heavy Weapons, Cars, Bikes, Boats"),
    ("CO+PC", 2, "5", "Aircraft, Spacecraft, Riding"),
    ("CO+IN", 2, "5", "Repair"),
    ("AP+PC", 2, "5", "Charm, Perform"),
    ("AP+WP", 2, "5", "Confidence"),
    ("CO", 2, "5", "Sleight of Hand"),
    ("CO+PC", 4, "5", "Archery"),
    ("IN", 2, "5", "Theory"),
    everyone={"Search": 0, "Initiative": 0},
)

ATTRIBUTES_1986 = {
    "ST": "Strength",
    "EN": "Endurance",
    "DX": "Dexterity",
    "AG": "Agility",
    "IN": "Intelligence",
    "PC": "Perception",
    "WP": "Willpower",
    "EM": "Empathy",
    "AP": "Appearance",
}

SKILLS_1986 = _skills(
    ("AG", 2, "G+2", "Acrobatics"),
    ("DX+PC", 2, "G+2", "Aircraft, Throwing"),
    ("EM", 1, "5", "Animal Training, Empathy"),
    ("EM+PC", 4, "4", "Artistic Composition, Literary Composition"),
    ("DX", 2, "5", "Artistic Depiction, Musical Performance"),
    ("AP+EM", 2, "T+2", "Charisma"),
    ("ST+AG", 2, "E+G+1", "Climbing"),
    ("Cha+WP", 4, "T+2", "Confidence"),
    ("AG+PC", 2, "G+2", "Dancing, Personal Flyer, Sporting Skills"),
    ("IN", 2, "4", "Diagnose, Implement"),
    ("IN+EM", 4, "5", "Disguise"),
    ("AG", 1, "G+3", "EVA"),
    ("EN+WP", 2, "T+2", "Fatigue, Pain Resistance"),
    ("PC+WP", 2, "T+1", "Gambling"),
    ("DX+PC", 2, "E+4", "Groundcraft"),
    ("DX+PC", 2, "5", "Handguns, Longarms"),
    ("IN", 1, "G+2", "Heavy Weapons"),
    ("IN+PC", 2, "E+3", "Initiative, Navigation, Search"),
    ("ST+AG", 2, "G+2", "Jumping"),
    ("IN", 1, "5", "Literary Execution, Starship Functions"),
    ("DX+PC", 4, "G+2", "Mechanical Ranged Weapons"),
    ("AG+PC", 4, "G+2", "Melee Weapons"),
    ("IN+EM", 4, "4", "Musical Composition"),
    ("DX", 1, "4", "Pickpocket"),
    ("IN", 2, "5", "Recall, Starship Tactics"),
    ("IN+DX", 2, "6", "Repair"),
    ("AG+WP", 2, "E+3", "Riding"),
    ("ST+EN", 2, "E+G+1", "Running"),
    ("PC", 1, "E+3", "Scan"),
    ("Cha+WP", 2, "T+1", "Seduction"),
    ("AG+PC", 2, "E+3", "Stealth"),
    ("IN+WP", 4, "E+3", "Survival"),
    ("ST+EN", 2, "5", "Swimming"),
    ("EM+WP", 2, "T+2", "Teaching"),
    ("AG+PC", 4, "G+1", "Unarmed Combat"),
    ("IN+PC", 2, "E+4", "Watercraft"),
    everyone=dict.fromkeys(
        ("Fatigue", "Pain Resistance", "Initiative", "Search", "Scan", "Empathy"), 1
    ),
    secret=("Charisma", "Confidence", "Disguise", "Empathy", "Scan", "Search"),
    hard=("Empathy", "Scan"),
)

# What a sheet rolls when a procedure names a skill of the other edition.
STAND_INS = {
    **dict.fromkeys(("Charisma", "Seduction", "Animal Training"), "Charm"),
    **dict.fromkeys(("Empathy", "Scan"), "PC"),
    **dict.fromkeys(("Recall", "Implement", "Diagnose"), "Theory"),
    "Pickpocket": "Sleight of Hand",
    **dict.fromkeys(("Disguise", "Dancing", "Artistic Depiction"), "Perform"),
    **dict.fromkeys(("Musical Performance", "Musical Composition"), "Perform"),
    **dict.fromkeys(("Artistic Composition", "Literary Composition"), "Perform"),
    **dict.fromkeys(("Literary Execution", "Navigation"), "IN"),
    "Gambling": "Confidence",
    "Climbing": "Athletics",
    "EVA": "CO",
}
STAND_INS_1986 = {"Charm": "Charisma", "Theory": "Diagnose", "Sleight of Hand": "Pickpocket"}

NO_SLOT = 2
FAMILIARITY_SLOTS = {
    "G": {"NW": "near weightless", "LT": "light", "HY": "heavy", "EX": "extreme"},
    "T": {"VC": "very cold", "CD": "cold", "NL": "normal", "HO": "hot", "VH": "very hot"},
    "E": {
        **{
            contour + feature: f"{shape}, {growth}"
            for contour, shape in (("BR", "broken"), ("UN", "uneven"), ("FL", "flat"))
            for feature, growth in (
                ("BN", "barren"),
                ("LV", "light vegetation"),
                ("MV", "medium vegetation"),
                ("HV", "heavy vegetation"),
                ("MA", "marsh"),
                ("IC", "ice"),
            )
        },
        "SU": "suburban",
        "UR": "urban",
        "SF": "water surface",
        "SB": "submerged",
    },
}
SLOT_LETTERS = {slot: letter for letter, slots in FAMILIARITY_SLOTS.items() for slot in slots}
