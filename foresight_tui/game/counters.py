"""The GM's own counters: ammunition, money, experience and the like."""

from foresight_tui.campaign.character import Character
from foresight_tui.game.events import Event
from foresight_tui.game.game import Game
from foresight_tui.text import fold

# A counter is a weapon's if it has its name, alone or before one of these.
_AMMUNITION = "ammo ammunition rounds shots shells bullets arrows bolts charges".split()


class Fired(Event, frozen=True):
    who: int
    counter: str
    had: int
    used: int


def counter_for(character: Character, weapon: str) -> str:
    """The counter that is named for this weapon, if any. `pistol` will do for an SL Pistol."""
    counters, words = {fold(name): name for name in character.counters}, fold(weapon).split()
    for name in (" ".join(words[start:]) for start in range(len(words))):
        for spelling in (name, f"{name}s", *(f"{name} {word}" for word in _AMMUNITION)):
            if spelling in counters:
                return counters[spelling]
    return ""


def fire(game: Game, who: int, weapon: str, rounds: int = 1) -> None:
    """An empty weapon still fires, since the GM may know better."""
    character = game.characters[who]
    if character.counters and (counter := counter_for(character, weapon)):
        had = character.counters[counter]
        left = max(min(had, 0), had - rounds)
        game.change(character, counters={**character.counters, counter: left})
        game.emit(Fired(who, counter, had, rounds))
