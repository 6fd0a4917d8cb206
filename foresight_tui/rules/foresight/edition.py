"""What differs between the editions when a task is resolved."""

from collections.abc import Mapping

from msgspec import Struct

from foresight_tui.rules.foresight.design import DESIGNS
from foresight_tui.rules.foresight.quality import QUALITIES, build, product


class Edition(Struct, frozen=True, eq=False):
    ease_cap: int
    score_cap: int | None
    divisors: tuple[int, int, int, int]
    yields: Mapping[int, int]
    times: Mapping[int, int]
    products: Mapping[int, int]  # the PM of what is made at each QR that makes it work
    builds: Mapping[int, int]  # what each QR gives a task that builds on it
    attribute_ease: int
    difficulties: Mapping[str, int]
    approaches: Mapping[str, int]
    opposes_in_turn: bool  # the second rolls at EF = the first's QR
    botch_spoils: bool  # a QR10 closes that approach


CURRENT = Edition(
    ease_cap=15,
    score_cap=20,
    divisors=(10, 4, 2, 1),
    yields={1: 100, 2: 80, 3: 50, 4: 25, 7: 25, 10: 25},
    times={1: 50, 2: 75, 3: 100, 4: 200, 7: 200, 10: 200},
    products={quality: product(quality) for quality in QUALITIES},
    builds={quality: build(quality) for quality in QUALITIES},
    attribute_ease=5,
    difficulties={
        "trivial": 5,
        "very easy": 3,
        "easy": 1,
        "average": 0,
        "hard": -1,
        "very hard": -3,
        "extreme": -5,
        "near impossible": -7,
    },
    approaches={},
    opposes_in_turn=False,
    botch_spoils=True,
)

FIRST = Edition(
    ease_cap=10,
    score_cap=None,
    divisors=(10, 5, 2, 1),
    yields={1: 100, 2: 90, 3: 75, 4: 50, 7: 20, 10: 0},
    times={1: 50, 2: 75, 3: 100, 4: 200, 7: 200, 10: 200},
    products={quality: design.pm for quality, design in DESIGNS.items()},
    builds={quality: -quality for quality in QUALITIES},
    attribute_ease=7,
    difficulties={
        "easy": 1,
        "difficult": -1,
        "very difficult": -3,
        "extreme": -5,
        "near impossible": -6,
    },
    approaches={"pathetic": -3, "inadequate": -1, "fair": 0, "clever": 1, "brilliant": 3},
    opposes_in_turn=True,
    botch_spoils=False,
)

# Each edition's word for a step is understood in the other, and 1986 has several for some.
SYNONYMS = {
    "hard": "difficult",
    "very hard": "very difficult",
    "difficult": "hard",
    "very difficult": "very hard",
    "extremely difficult": "extreme",
    "extremely hard": "extreme",
    "nearly impossible": "near impossible",
    "simple": "easy",
    "routine": "easy",
    "good": "clever",
    "concentrate": "concentrating",
}
