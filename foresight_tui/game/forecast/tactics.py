"""What a fighter chooses to do in a forecast. What comes of it is the game's to say."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from msgspec import Struct

from foresight_tui.campaign.character import Character
from foresight_tui.campaign.combatant import Combatant
from foresight_tui.campaign.owed import Blow
from foresight_tui.campaign.state import Campaign
from foresight_tui.campaign.terms import NO_TERMS, Terms
from foresight_tui.game.combat.attack import Attack, weapons_for
from foresight_tui.game.events import Event
from foresight_tui.game.forecast.fighter import Fighter
from foresight_tui.game.game import Game
from foresight_tui.rules.foresight.first.fire import POINT_BLANK
from foresight_tui.rules.foresight.gear import Weapon
from foresight_tui.rules.foresight.task import Modifier


class Range(Struct, frozen=True):
    metres: int | None = None  # unless given, everyone is in reach and no shot is modified
    modifier: int = 0  # on every shot
    melee: bool = False  # nobody shoots


class RanIn(Event, frozen=True):
    metres: int


class Choice(NamedTuple):
    play: Callable[[Game], None]
    melee: bool = False  # a blow, which its target may defend against
    jam: int = 0


class Fields(NamedTuple):
    combatant: tuple[str, ...] = ()
    character: tuple[str, ...] = ()


class Tactics:
    idle_dice: frozenset[str]
    missed: tuple[Blow, ...] = ()  # what a melee miss leaves for its target to meet

    def __init__(self, range_: Range) -> None:
        self.range = range_
        modifier = Modifier("range", range_.modifier)
        self.shot_terms = Terms(modifiers=(modifier,)) if modifier.value else NO_TERMS

    def arms(self, campaign: Campaign, fighter: Fighter, gap: int) -> Iterator[Weapon]:
        """Those that can reach, the best first."""
        known = weapons_for(campaign, fighter.character)
        return (known[name] for name in fighter.weapons if self.reaches(fighter, known[name], gap))

    def would_use(self, character: Character, weapon: Weapon) -> bool:
        return weapon.melee or not self.range.melee

    def pace(self, weapon: Weapon) -> float:
        """The share of a fight in which it is not being reloaded."""
        return 1

    def reaches(self, fighter: Fighter, weapon: Weapon, gap: int) -> bool:
        return gap <= POINT_BLANK or not weapon.melee

    def attack(self, weapon: Weapon, gap: int) -> Attack:
        raise NotImplementedError

    def choices(self, campaign: Campaign, fighter: Fighter, gap: int) -> Iterator[Choice]:
        """They take the first of these that the game does not warn against."""
        raise NotImplementedError

    def goes_on(self, game: Game) -> bool:
        """Whether their turn may have room for more."""
        return False

    def commit(self, game: Game, blow: Blow) -> None:
        """What a defence costs before it is known whether the blow lands."""

    # The rest lets fighters who differ in nothing that matters share what has been counted.

    # What is neither read nor changed by the opening and closing of turns and rounds, and so on.
    unread_by_turns = unread_by_actions = unread_by_defences = Fields()

    def outline(self, fighter: Fighter, dummy: Fighter) -> Fighter:
        """The dummy, with all about this fighter that changes a roll to hit them."""
        return dummy

    def between_turns(self, combatant: Combatant) -> Combatant:
        """Without what only their own turn, or the sorting of the order, reads."""
        raise NotImplementedError

    def rounds_later(self, combatant: Combatant, rounds: int, now: int) -> Combatant:
        """With the rounds that it names counted from that much further on."""
        raise NotImplementedError

    def turned(self, combatant: Combatant) -> Combatant:
        """To a new target."""
        return combatant

    def supplies(self, campaign: Campaign, fighter: Fighter) -> dict[str, int]:
        """What is left of each thing that an action uses one of, and that matters only at 0."""
        return {}

    def supplied(self, campaign: Campaign, character: Character, name: str, left: int) -> Character:
        raise NotImplementedError
