"""Today's spells: a gather, then a weave, whose QR is that of any hit."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from typing import Self

from msgspec.structs import replace

from foresight_tui.campaign.character import Character, CurrentCharacter
from foresight_tui.campaign.owed import Blow
from foresight_tui.campaign.penalties import task_for
from foresight_tui.campaign.spell import Spell
from foresight_tui.campaign.terms import NO_TERMS, Terms
from foresight_tui.game.combat.current.waiting import use_action
from foresight_tui.game.combat.damage import MOST_FORESEEN, DamageDealt
from foresight_tui.game.combat.hit import Grade, land, landing_odds
from foresight_tui.game.events import Event, Rolled
from foresight_tui.game.exhaustion import gather, gather_task, push_on, pushed, ways_to_tire
from foresight_tui.game.fitness import warn_if_unfit
from foresight_tui.game.game import Action, Game
from foresight_tui.game.terms import on_terms
from foresight_tui.rules.dice import DieName
from foresight_tui.rules.foresight.current.exhaustion import gathering
from foresight_tui.rules.foresight.quality import SUCCESSES, Quality
from foresight_tui.rules.foresight.task import Task, chances_of
from foresight_tui.text import fold


class CastOdds(Event, frozen=True):
    spell: Spell
    gather: Task
    weave: Task  # after a free gather
    fizzles: Fraction
    tires: Fraction
    works: Fraction
    outcomes: list[tuple[Blow, dict[Grade, Fraction]]]


class Woven(Rolled, frozen=True):
    spell: Spell
    targets: tuple[int, ...]


class Fizzled(Event, frozen=True):
    pass


class Cast(Action, frozen=True):
    who: int
    spell: Spell
    targets: tuple[int, ...] = ()
    terms: Terms = NO_TERMS  # the weave's
    push: str | None = None
    keeps: bool = False  # the spell goes on their sheet, with these modifiers

    rolls = repeats = True

    def again(self) -> Self:
        return replace(super().again(), keeps=False)

    def play(self, game: Game) -> None:
        spell = self.spell
        if self.keeps:
            kept = replace(spell, modifiers=(*spell.modifiers, *self.terms.modifiers))
            KeepSpell(self.who, spell.name, kept).play(game)
        caster = game.character(self.who).of(CurrentCharacter)
        others = (pool for pool in caster.weaves.get(spell.skill, ()) if pool != spell.pool)
        caster = game.change(caster, weaves={**caster.weaves, spell.skill: (*others, spell.pool)})
        weave = self._weave(game, caster)
        warn_if_unfit(game, self.who)
        use_action(game, self.who, "primary", weave)
        task = replace(
            gather_task(game, caster, spell.pool), secret=weave.secret, public=weave.public
        )
        roll = game.roll(task, DieName("gather", self.who), lambda task: self._odds(game, task))
        if not gather(game, roll, spell.pool):
            game.emit(Fizzled())
            return
        with pushed(game, self._weave(game, game.character(self.who)), self.push) as task:
            roll = game.roll(task)
            game.emit(Woven(roll, spell, self.targets, main=True))
        if spell.hit and roll.success:
            blows = self._blows(game, roll.quality, roll.task.secret)
            game.emit(DamageDealt({blow.target: land(game, blow) for blow in blows}))

    def _weave(self, game: Game, caster: Character) -> Task:
        task = task_for(game, caster, self.spell.skill).plus(*self.spell.modifiers)
        return on_terms(game, task, self.terms)

    def _blows(self, game: Game, quality: Quality, secret: bool) -> list[Blow]:
        if not (hit := self.spell.hit):
            return []
        targets = map(game.character, self.targets)
        return [Blow(target.id, hit, quality, self.who, secret=secret) for target in targets]

    def _weaves(self, game: Game, gathered: Task) -> Iterator[tuple[Task, Fraction]]:
        """Each weave that the gather may lead to, since what it costs counts against the weave."""
        caster = game.character(self.who)
        for quality, chance in chances_of(gathered, game.edition).items():
            works, cost = gathering(quality)
            ways = ways_to_tire(game, caster, self.spell.pool) if cost else [(caster, Fraction(1))]
            for after, its_chance in ways if works else ():
                yield self._as_rolled(game, after), chance * its_chance

    def _as_rolled(self, game: Game, caster: Character) -> Task:
        task = push_on(self._weave(game, caster), self.push)
        return game.as_amended(task, DieName("main", self.who))

    def _odds(self, game: Game, gathered: Task) -> CastOdds:
        hits: dict[Quality, Fraction] = defaultdict(Fraction)
        for weave, chance in self._weaves(game, gathered):
            for quality, its_chance in chances_of(weave, game.edition).items():
                if quality in SUCCESSES and quality <= weave.needs:
                    hits[quality] += chance * its_chance
        gathers = [(gathering(q), c) for q, c in chances_of(gathered, game.edition).items()]
        blows = self._blows(game, Quality.BARE, secret=False)[:MOST_FORESEEN]
        return CastOdds(
            self.spell,
            gathered,
            self._as_rolled(game, game.character(self.who)),
            fizzles=sum((chance for (works, _), chance in gathers if not works), Fraction(0)),
            tires=sum((chance for (_, cost), chance in gathers if cost), Fraction(0)),
            works=sum(hits.values(), Fraction(0)),
            outcomes=[(blow, landing_odds(game, blow, hits)) for blow in blows],
        )


class KeepSpell(Action, frozen=True):
    """In the place of any of the same name."""

    who: int
    name: str
    spell: Spell | None  # none, to drop it

    def play(self, game: Game) -> None:
        caster = game.character(self.who).of(CurrentCharacter)
        spells = [each for each in caster.spells if fold(each.name) != fold(self.name)]
        if self.spell:
            spells.append(replace(self.spell, name=self.name))
        game.change(caster, spells=tuple(spells))
        game.emit(self)
