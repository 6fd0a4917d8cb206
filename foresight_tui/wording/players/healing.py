"""Tiring, resting and healing, for those whose numbers the players see."""

from typing import get_args

from foresight_tui.campaign.character import CurrentCharacter
from foresight_tui.campaign.knowledge import untold_harm
from foresight_tui.game.exhaustion import Exerted, Gathered, Overexerted, Rested, Tired
from foresight_tui.game.fatigue import Exercised, Refreshed
from foresight_tui.game.healing import CameRound, Convalesced, Treated, WoundChanged
from foresight_tui.wording import phrases
from foresight_tui.wording.aliases import PublicNames
from foresight_tui.wording.players.allowed import narrates, story_of_a_try, tells, told
from foresight_tui.wording.players.rolls import roll_line
from foresight_tui.wording.players.sight import is_open, known, mended


@tells(Exerted)
def exerted(names: PublicNames, event: Exerted) -> str:
    return roll_line(names, event.roll, f"exertion ({event.roll.task.ability})")


@tells(Overexerted)
def overexerted(names: PublicNames, event: Overexerted) -> str:
    result = "no harm" if event.roll.success else "a wound"
    return roll_line(names, event.roll, "overexertion", result)


@tells(Gathered)
def gathered(names: PublicNames, event: Gathered) -> str:
    return roll_line(names, event.roll, f"gather {event.pool}", phrases.gathered(event))


@tells(Convalesced)
def convalesced(names: PublicNames, event: Convalesced) -> str:
    patient = names.game.characters[event.roll.task.who]
    return roll_line(names, event.roll, *phrases.convalescence(names.game, patient, event))


@narrates(Convalesced)
def got_over_it(names: PublicNames, event: Convalesced) -> str:
    if event.change and not event.delay and told(names, event):
        return mended(names, event.roll.task.who)
    return story_of_a_try(names, event)


Change = Tired | Rested | Refreshed | Exercised | Treated | CameRound | WoundChanged


@tells(*get_args(Change))
def changed(names: PublicNames, event: Change) -> str:
    game, who = names.game, event.who
    if not is_open(names, who):
        return ""
    character, as_they_think = known(names, who), not untold_harm(game, who)
    match event:
        case Tired(track=track, secret=False):
            level = character.of(CurrentCharacter).tracks.get(track, 0)
            return f"{names[who]} is at {track} {level}." if level else ""
        case Rested(track=track) if as_they_think:
            own = character.of(CurrentCharacter)
            if not own.is_own_track(track):
                return f"{names[who]} rests: {track} {own.tracks.get(track, 0)}."
        case Refreshed():
            return f"{names[who]} rests: {phrases.fatigue(game, character)}."
        case Exercised():
            return f"{names[who]} {phrases.exercised(game, character, event)}"
        case Treated(worst=worst, secret=False):
            return f"{names[who]} {phrases.treated(character, worst)}"
        case CameRound() if as_they_think:
            return f"{names[who]} comes round."
        case WoundChanged() if as_they_think:
            return f"{names[who]} is now at {phrases.wound_level(game, character)}."
    return ""


@narrates(WoundChanged, Treated)
def healed(names: PublicNames, event: WoundChanged | Treated) -> str:
    return mended(names, event.who) if changed(names, event) else ""
