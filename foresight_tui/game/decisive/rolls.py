"""Decisive Factor rolls, plain and opposed."""

from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from foresight_tui.campaign.character import Character, DecisiveCharacter
from foresight_tui.campaign.combatant import Pairing
from foresight_tui.campaign.entry import Entry
from foresight_tui.campaign.knowledge import shows_numbers
from foresight_tui.campaign.order import combatant_of
from foresight_tui.game.counters import fire
from foresight_tui.game.events import Absent, Event, Outcome
from foresight_tui.game.game import Action, Game
from foresight_tui.rules.contest import Winner
from foresight_tui.rules.decisive import factors
from foresight_tui.rules.decisive.factors import (
    FACTOR_DIE,
    FUDGE_DIE,
    SIDES,
    Attempt,
    Die,
    Factor,
    Rating,
    Throw,
    TieRule,
)
from foresight_tui.rules.dice import DieName


def skills_of(character: Character) -> dict[str, int]:
    return {name: skill.score or 0 for name, skill in character.skills.items()}


def gear_of(character: Character | None) -> dict[str, int]:
    return {trait.name: trait.value for trait in character.traits} if character else {}


def _read(character: Character | None, rating: Rating, usual: int = 0) -> Rating:
    """One that is not on their sheet has its usual value."""
    if character is None or not rating.name:
        return rating
    return Rating(
        rating.name, (skills_of(character) | character.attributes).get(rating.name, usual)
    )


class Effort(Struct, frozen=True, omit_defaults=True):
    """One roller's side of a roll."""

    who: int
    pairing: Pairing
    difficulty: int = factors.USUAL_DIFFICULTY
    assists: tuple[Rating, ...] = ()  # plain numbers
    helpers: tuple[tuple[int, Rating], ...] = ()
    advantage: bool = False
    disadvantage: bool = False
    fixed: Factor | Literal["none"] | None = None  # "none" refuses the other side's
    secret: bool | None = None  # False where the GM said `public`
    reroll: Die | None = None  # the die that a kudo was spent on

    def attempt(self, game: Game) -> Attempt:
        roller = game.character(self.who) if self.who else None
        helpers = [(game.character(who), skill) for who, skill in self.helpers if who != self.who]
        help_ = (
            Rating(f"{h.name}'s {r.name or 'help'}", _read(h, r).value, h.id, r.name or "help")
            for h, r in helpers
        )
        gear = (Rating(name, gear_of(roller).get(name, 0)) for name in self.pairing.gear)
        return Attempt(
            _read(roller, self.pairing.attribute, factors.USUAL_ATTRIBUTE),
            _read(roller, self.pairing.skill),
            self.difficulty,
            (*self.assists, *help_, *gear),
            self.advantage,
            self.disadvantage,
            None if self.fixed == "none" else self.fixed,
            self.who,
            roller.name if roller else "",
            secret=bool(self.secret),
            public=self.secret is False,
            veiled=not all(shows_numbers(helper) for helper, _ in helpers),
        )


def _foreseen(game: Game, attempt: Attempt, nth: int) -> Attempt:
    """Once the factor die is known, the odds are those of that factor."""
    side = game.cup.shows(DieName("factor", nth=nth))
    return replace(attempt, fixed=attempt.fixed or FACTOR_DIE[side - 1]) if side else attempt


def _throw(game: Game, attempt: Attempt, reroll: Die | None, nth: int) -> Throw:
    def side(die: Die) -> int:
        first = game.cup.throw(DieName(die, nth=nth), SIDES[die])
        return game.cup.throw(DieName("reroll", nth=nth), SIDES[die]) if die == reroll else first

    factor = attempt.fixed or FACTOR_DIE[side("factor") - 1]
    fudge = FUDGE_DIE[side("fudge") - 1]
    return Throw(attempt, factor, fudge, side("luck") if factor == "luck" else 0, nth)


class ThrowOdds(Event, frozen=True):
    attempts: list[Attempt]
    party: bool


class Thrown(Outcome, frozen=True):
    throw: Throw
    party: bool = False
    rival: Attempt | None = None


def _announce(game: Game, event: Thrown) -> None:
    game.note_roller(event, event.throw.attempt.who)
    game.emit(event)


def _remember_gear(game: Game, effort: Effort, attempt: Attempt, even_none: bool = False) -> None:
    """Not from a secret roll, lest a later open one give it away."""
    skill, gear = effort.pairing.skill.name, effort.pairing.gear
    if effort.who and skill and not attempt.secret:
        roller = game.character(effort.who).of(DecisiveCharacter)
        if (gear or even_none) and roller.gear_by_skill.get(skill, ()) != gear:
            game.change(roller, gear_by_skill={**roller.gear_by_skill, skill: gear})


class RollFactors(Action, frozen=True):
    """For one, or for each of a party."""

    efforts: tuple[Effort, ...]
    party: bool = False

    rolls = repeats = True

    def again(self) -> Self:
        efforts = tuple(replace(effort, reroll=None) for effort in self.efforts)
        return replace(super().again(), efforts=efforts)

    def play(self, game: Game) -> None:
        attempts = [effort.attempt(game) for effort in self.efforts]
        game.foresee(
            lambda: ThrowOdds([_foreseen(game, a, n) for n, a in enumerate(attempts)], self.party)
        )
        for nth, attempt in enumerate(attempts):
            _remember_gear(game, self.efforts[nth], attempt)
            throw = _throw(game, attempt, self.efforts[nth].reroll, nth)
            _announce(game, Thrown(throw, self.party, main=not nth))


class ContestOdds(Event, frozen=True):
    first: Attempt | Throw
    second: Attempt
    tie: TieRule


class Decided(Event, frozen=True):
    first: Throw
    second: Throw
    winner: Winner
    tie: TieRule
    answered: bool  # the first had been rolled before
    secret: bool


class Contest(RollFactors, frozen=True):
    """Two efforts, or one against a roll already made."""

    tie: TieRule = "mixed"
    standing: int = 0  # that roll's entry
    attack: bool = False  # the fight remembers it
    as_usual: bool = False  # the target made their last defence

    @property
    def follows(self) -> int:
        return self.standing

    def play(self, game: Game) -> None:
        standing = game.get(Entry, self.standing).roll if self.standing else None
        if self.standing and not isinstance(standing, Throw):
            raise Absent
        opening = standing if isinstance(standing, Throw) else None
        attempts = [effort.attempt(game) for effort in self.efforts]
        first, last = opening.attempt if opening else attempts[0], len(attempts) - 1
        secret = first.secret or attempts[last].secret
        first, second = replace(first, secret=secret), replace(attempts[last], secret=secret)
        if self.efforts[last].fixed is None:
            second = replace(second, fixed=first.fixed)
        elif not opening and self.efforts[0].fixed is None:
            first = replace(first, fixed=second.fixed)
        game.foresee(
            lambda: ContestOdds(
                opening or _foreseen(game, first, 0), _foreseen(game, second, last), self.tie
            )
        )
        for effort in self.efforts:
            _remember_gear(game, effort, second, even_none=self.attack)
        if self.attack and second.who and not (secret or self.by):
            game.change(game.character(second.who), defence=self.efforts[last].pairing)
        if self.attack and second.who and (combatant := combatant_of(game, first.who)):
            own, theirs = (effort.pairing for effort in self.efforts)
            game.change(combatant, attacked_with=own, answered_with=theirs, target=second.who)
        for gear in self.efforts[0].pairing.gear if self.attack and first.who else ():
            fire(game, first.who, gear)
        if not opening:
            opening = replace(_throw(game, first, self.efforts[0].reroll, 0), opposed=True)
            _announce(game, Thrown(opening, rival=second, main=True))
        answer = replace(_throw(game, second, self.efforts[last].reroll, last), opposed=True)
        _announce(game, Thrown(answer, rival=first))
        winner = factors.winner_of(opening.total, answer.total, self.tie)
        game.emit(Decided(opening, answer, winner, self.tie, bool(self.standing), secret))
