"""What passes between the GM and a player's seat: rolls that are asked for, and whispers."""

import msgspec
from msgspec.structs import replace

from foresight_tui.campaign.ask import Ask
from foresight_tui.campaign.character import DecisiveCharacter
from foresight_tui.campaign.chases import rivals_of, tracks_in_play, usual_habit
from foresight_tui.campaign.combatant import Pairing
from foresight_tui.campaign.knowledge import untold_harm
from foresight_tui.campaign.owed import Blow, Challenge, Convalescence, Owed, Pain, Recovery
from foresight_tui.campaign.state import Campaign
from foresight_tui.campaign.track import Track
from foresight_tui.game.combat.current.manoeuvre import Manoeuvre
from foresight_tui.game.decisive.rolls import Contest, RollFactors
from foresight_tui.game.events import Event
from foresight_tui.game.game import Action, Game
from foresight_tui.game.tasks import Attempt, RollTask
from foresight_tui.rules.decisive.factors import USUAL_ATTRIBUTE, Rating
from foresight_tui.text import fold

_DEFENCES = ("dodge", "defence", "defense", "melee", "shield", "athletics", "acrobatics")
Askable = RollTask | RollFactors


def roller_in(roll: Askable) -> int:
    return roll.attempt.who if isinstance(roll, RollTask) else roll.efforts[0].who


def is_secret(roll: Askable) -> bool:
    return bool(roll.attempt.terms.secret if isinstance(roll, RollTask) else roll.efforts[0].secret)


def in_the_open(roll: Askable) -> Askable:
    """A player who rolls sees how it went, even for a skill that the GM would roll in secret."""
    if isinstance(roll, RollFactors) or is_secret(roll):
        return roll
    return replace(
        roll, attempt=replace(roll.attempt, terms=replace(roll.attempt.terms, secret=False))
    )


def opposed(campaign: Campaign, action: Action) -> Action:
    """With what the other side rolls, which a seat cannot know."""
    if isinstance(action, Contest):
        return _defended(campaign, action)
    return _rivalled(campaign, action) if isinstance(action, Manoeuvre) else action


def _rivalled(campaign: Campaign, action: Manoeuvre) -> Manoeuvre:
    rival, tracks = action.rival.who, tracks_in_play(campaign, "grapple")
    grapples = (each for each in tracks if rival in rivals_of(campaign, each, action.mover.who))
    track = campaign.all(Track).get(action.track) or next(grapples)
    habit = usual_habit(campaign, track, rival)
    return replace(action, rival=Attempt(rival, habit.ability, habit.bare))


def _defended(campaign: Campaign, attack: Contest) -> Contest:
    """A seat's attack meets its target's last defence, or else their best skill for one."""
    own, theirs = attack.efforts
    target = campaign.characters[theirs.who].of(DecisiveCharacter)
    could = {fold(own.pairing.skill.name), *_DEFENCES}
    skills = [
        Rating(name, each.score or 0) for name, each in target.skills.items() if fold(name) in could
    ]
    skill = max(skills, key=lambda each: each.value, default=own.pairing.skill)
    attribute = own.pairing.attribute if own.pairing.attribute.name else Rating("", USUAL_ATTRIBUTE)
    pairing = target.defence or Pairing(attribute, skill)
    return replace(attack, efforts=(own, replace(theirs, pairing=pairing)))


def roll_of(ask: Ask) -> Askable:
    roll: Askable = msgspec.convert(ask.roll, Askable, str_keys=True)
    return roll


def asked_of(campaign: Campaign, who: int = 0) -> list[Ask]:
    """Of anyone, by default."""
    asks = campaign.all(Ask).values()
    return [ask for ask in asks if who in (0, ask.who) and ask.who in campaign.characters]


def owed_by(campaign: Campaign, who: int) -> list[Owed]:
    owed = campaign.all(Owed).values()
    return [each for each in owed if who in each.whom and each.fight in (0, campaign.scene.fight)]


def is_open(campaign: Campaign, owed: Owed, who: int) -> bool:
    """A roll that comes of a secret is the GM's to make."""
    if isinstance(owed.pending, Blow | Pain):
        return not owed.pending.secret
    if isinstance(owed.pending, Challenge):
        return not (owed.pending.opening.task.secret or owed.pending.task.secret)
    return not (isinstance(owed.pending, Recovery | Convalescence) and untold_harm(campaign, who))


def openly_owed_by(campaign: Campaign, who: int) -> list[Owed]:
    return [owed for owed in owed_by(campaign, who) if is_open(campaign, owed, who)]


class AskFor(Action, frozen=True):
    rolls_wanted: tuple[Askable, ...]

    def play(self, game: Game) -> None:
        if game.previewing:
            self.rolls_wanted[0].play(game)
        for roll in map(in_the_open, self.rolls_wanted):
            plain = msgspec.json.decode(msgspec.json.encode(roll))
            game.put(Ask(game.new_id(Ask), game.character(roller_in(roll)).id, plain))
        game.emit(self)


class Withdrawn(Event, frozen=True):
    who: list[int]


class StopAsking(Action, frozen=True):
    asks: tuple[int, ...]
    answered: bool = False

    def play(self, game: Game) -> None:
        asks = [game.get(Ask, id_) for id_ in self.asks]
        for ask in asks:
            game.drop(ask)
        if not self.answered:
            game.emit(Withdrawn(list(dict.fromkeys(ask.who for ask in asks))))


class Whisper(Action, frozen=True):
    """From the GM to these players, or to the GM from the one that it is `by`."""

    who: tuple[int, ...]
    text: str

    def play(self, game: Game) -> None:
        game.foresee(lambda: WhisperForeseen(self))
        game.emit(self)


class WhisperForeseen(Event, frozen=True):
    whisper: Whisper
