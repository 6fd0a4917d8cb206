"""Dice as people write them: `2d6+1`, `(d6+2)x10`, `4d6kh3` and `4dF`.

Reading throws nothing. The faces are given afterwards, so that each can be typed or amended.
"""

import re
from collections.abc import Iterator, Sequence
from math import prod
from typing import NamedTuple

from msgspec import Struct

from foresight_tui.errors import Refusal
from foresight_tui.text import quote

MOST_DICE = 1000
MOST_SIDES = 1000
LARGEST_TOTAL = 10**15
DEEPEST = 10  # brackets
_PIECE = re.compile(
    r"""\ *(?:
      (?P<number>[0-9]*)d(?P<sides>[0-9]+|%|f)(?:(?P<keep>k[hl]?|d[hl])(?P<kept>[0-9]*))?(?![^\W\dx])
    | (?P<plain>[0-9]+)(?![^\W\dx])
    | (?P<mark>[-+()*×]|x(?=\ *[0-9(]|\ *d[0-9%f]))
    )""",
    re.VERBOSE | re.IGNORECASE,
)


class Handful(Struct, frozen=True, omit_defaults=True, tag=True):
    number: int
    sides: int
    keep: int = 0  # that many of the highest, or below 0 of the lowest
    fudge: bool = False  # its three faces count −1, 0 and +1

    def worth(self, face: int) -> int:
        return face - 2 if self.fudge else face

    def dropped(self, faces: Sequence[int]) -> set[int]:
        """The places of the faces that do not count."""
        best_first = sorted(range(len(faces)), key=faces.__getitem__, reverse=self.keep > 0)
        return set(best_first[abs(self.keep) :]) if self.keep else set()


class Sum(Struct, frozen=True, tag=True):
    terms: tuple[tuple[int, Formula], ...]  # each with its sign


class Product(Struct, frozen=True, tag=True):
    factors: tuple[Formula, ...]


type Formula = int | Handful | Sum | Product


def handfuls(formula: Formula) -> Iterator[Handful]:
    """From left to right, which is the order of their faces."""
    match formula:
        case Handful():
            yield formula
        case Sum(terms):
            for _, term in terms:
                yield from handfuls(term)
        case Product(factors):
            for factor in factors:
                yield from handfuls(factor)


def each_die(formula: Formula) -> list[Handful]:
    return [handful for handful in handfuls(formula) for _ in range(handful.number)]


def total_of(formula: Formula, faces: Iterator[int]) -> int:
    match formula:
        case Handful():
            own = [next(faces) for _ in range(formula.number)]
            dropped = formula.dropped(own)
            return sum(formula.worth(face) for n, face in enumerate(own) if n not in dropped)
        case Sum(terms):
            return sum(sign * total_of(term, faces) for sign, term in terms)
        case Product(factors):
            return prod(total_of(factor, faces) for factor in factors)
    return formula


def written(formula: Formula) -> str:
    def bracketed(part: Formula) -> str:
        return f"({written(part)})" if isinstance(part, Sum) else written(part)

    match formula:
        case Handful(number, sides, keep, fudge):
            kept = f"k{'h' if keep > 0 else 'l'}{abs(keep)}" if keep else ""
            return f"{number}d{'F' if fudge else sides}{kept}"
        case Sum(terms):
            parts = (f"{'−' if sign < 0 else '+'}{bracketed(term)}" for sign, term in terms)
            return "".join(parts).removeprefix("+")
        case Product(factors):
            return "×".join(map(bracketed, factors))
    return str(formula)


def added(first: Formula, second: Formula) -> Formula:
    terms = [each.terms if isinstance(each, Sum) else ((1, each),) for each in (first, second)]
    return within_limits(Sum((*terms[0], *terms[1])))


def within_limits(formula: Formula) -> Formula:
    if sum(handful.number for handful in handfuls(formula)) > MOST_DICE:
        raise Refusal(f"At most {MOST_DICE:,} dice can be rolled at once.")
    if _reach(formula) > LARGEST_TOTAL:
        raise Refusal("Those dice could come to more than 15 figures.")
    return formula


def _reach(formula: Formula) -> int:
    match formula:
        case Handful(number, sides):
            return number * sides
        case Sum(terms):
            return sum(_reach(term) for _, term in terms)
        case Product(factors):
            return prod(max(1, _reach(factor)) for factor in factors)
    return formula


class Read(NamedTuple):
    formula: Formula
    rest: str


def read_formula(text: str) -> Read | None:
    """The dice and numbers at the front of the text, if it starts with any."""
    reader = _Reader(text.replace("−", "-"))
    if not reader.ahead:
        return None
    return Read(within_limits(reader.sum(0)), text[reader.position :].strip())


class _Reader:
    def __init__(self, text: str) -> None:
        self.text, self.position = text, 0

    @property
    def ahead(self) -> re.Match[str] | None:
        return _PIECE.match(self.text, self.position)

    def take(self, marks: str) -> str:
        if (found := self.ahead) and found["mark"] and found["mark"] in marks:
            self.position = found.end()
            return found["mark"]
        return ""

    def sum(self, depth: int) -> Formula:
        terms = [(-1 if self.take("+-") == "-" else 1, self.product(depth))]
        # Dice that stand side by side add up.
        while (sign := self.take("+-")) or ((found := self.ahead) and found["sides"]):
            if not sign and len(terms) == 1 and isinstance(n := terms[0][1], int):
                raise Refusal(f"Is {n} how many dice, or added? Write it like {n}d6 or {n}+d6.")
            terms.append((-1 if sign == "-" else 1, self.product(depth)))
        return terms[0][1] if len(terms) == 1 and terms[0][0] > 0 else Sum(tuple(terms))

    def product(self, depth: int) -> Formula:
        factors = [self.factor(depth)]
        while self.take("xX*×"):
            factors.append(self.factor(depth))
        return factors[0] if len(factors) == 1 else Product(tuple(factors))

    def factor(self, depth: int) -> Formula:
        if self.take("("):
            if depth >= DEEPEST:
                raise Refusal(f"Brackets can go at most {DEEPEST} deep.")
            inner = self.sum(depth + 1)
            if not self.take(")"):
                raise Refusal("A bracket is not closed. Add a ) to end it.")
            return inner
        found = self.ahead
        if not found or found["mark"]:
            rest = self.text[self.position :].strip()
            where = f"in place of {quote(rest)}" if rest else "at the end"
            raise Refusal(f"A die or a number is needed {where}. Dice are written like 2d6+1.")
        self.position = found.end()
        return int(found["plain"]) if found["plain"] else _handful(found)


def _handful(found: re.Match[str]) -> Handful:
    number, mark = int(found["number"] or 1), found["sides"].lower()
    sides = {"%": 100, "f": 3}.get(mark) or int(mark)
    if not 1 <= number <= MOST_DICE:
        raise Refusal(f"The number of dice goes from 1 to {MOST_DICE}.")
    if not 2 <= sides <= MOST_SIDES:
        raise Refusal(f"A die's sides go from 2 to {MOST_SIDES:,}.")
    how, many = (found["keep"] or "").lower(), int(found["kept"] or 1)
    kept = number - many if how.startswith("d") else many
    if how and not 1 <= kept <= number:
        raise Refusal(f"{quote(found[0].strip())} must keep from 1 to {number} of its dice.")
    keep = 0 if not how else -kept if how in ("kl", "dh") else kept
    return Handful(number, sides, keep, mark == "f")
