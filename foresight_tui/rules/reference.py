"""The GM screen, built from the very tables that the engines use."""

from collections.abc import Iterator
from functools import cache, lru_cache

from foresight_tui.rules import foresight_reference as reference
from foresight_tui.rules.decisive import factors
from foresight_tui.rules.ruleset import RuleSet
from foresight_tui.rules.rulings import RULINGS
from foresight_tui.rules.table import Table
from foresight_tui.text import capital, mentioning, percent


@cache
def gm_screen(rules: RuleSet) -> list[Table]:
    tables = list(reference.tables(rules) if rules.book else _decisive())
    for title, decided in RULINGS.items():
        offered = (group for need, group in decided.items() if rules.offers(need))
        if ours := [f"‡ {ruling}" for group in offered for ruling in group]:
            tables.append(Table(f"Rulings (‡): {title.lower()}", notes=ours))
    return tables


@lru_cache(maxsize=4)  # one draw asks several times
def searched(rules: RuleSet, query: str) -> list[Table]:
    """Those that the search names come before those that only mention it."""
    wanted = mentioning(query)
    found = [table for table, text in _texts(rules) if wanted(text)]
    return sorted(found, key=lambda table: not wanted(table.title))


@cache
def _texts(rules: RuleSet) -> list[tuple[Table, str]]:
    return [(table, table.text()) for table in gm_screen(rules)]


def _decisive() -> Iterator[Table]:
    faces = factors.FACTOR_DIE
    yield Table(
        "The factor die",
        [("d6", *range(1, len(faces) + 1)), ("factor", *map(capital, faces))],
        [
            "The fudge die adds −1, 0 or +1, evenly. Luck is a d6.",
            "Advantage adds 1 and disadvantage takes 1. Neither stacks, and they cancel.",
            "A total that meets the difficulty succeeds. Only the best help or gear counts.",
            "Where the deciding factor is plain, the GM may fix it and leave this die alone.",
        ],
    )

    def chance(rating: int, difficulty: int, factor: factors.Factor) -> str:
        same = factors.Rating("", rating)
        return percent(factors.chance_of(factors.Attempt(same, same, difficulty, fixed=factor)))

    steps = range(1, 9)
    yield Table(
        "Chance by deciding rating and difficulty",
        [
            ("difficulty", *steps),
            *(
                (f"rating {rating}", *(chance(rating, d, "skill") for d in steps))
                for rating in range(8)
            ),
            ("Luck", *(chance(0, d, "luck") for d in steps)),
        ],
    )
    yield Table(
        "Opposed rolls",
        [
            ("kind", "a tie goes to"),
            ("combat", "the attacker"),
            ("magic", "the caster"),
            ("other", "neither: it is mixed"),
        ],
        [
            "Each side rolls its own dice, and the higher total wins.",
            "‡ A fixed factor holds for both sides, unless the other has its own.",
        ],
    )
    yield Table(
        "Kudos",
        notes=[
            "A kudo rerolls one die, once per roll, and the new face stands.",
            f"Starting a session raises every PC to at least {factors.SESSION_KUDOS}.",
        ],
    )
