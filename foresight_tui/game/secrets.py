"""Keeping the players' picture of a character apart from what secret rolls do to them."""

from typing import Any

from foresight_tui.campaign.character import Character
from foresight_tui.campaign.former_name import FormerName
from foresight_tui.campaign.seen import Seen
from foresight_tui.campaign.timed_effect import TimedEffect
from foresight_tui.game.game import Game

_TOLD = (
    "wounds",
    "senses",
    "tracks",
    "worst",
    "fatigue_spent",
    "drained",
    "stunned_until",
    "stable",
)


def alter(game: Game, character: Character, secret: bool = False) -> Character:
    """Put a character whose condition has changed. The players learn only of open changes."""
    old, seen = game.characters[character.id], game.all(Seen).get(character.id)
    known = dict(seen.condition) if seen else {}
    for field in _TOLD if secret or known else ():
        was, now = getattr(old, field, None), getattr(character, field, None)
        if was != now and secret:
            known.setdefault(field, was)
        elif was != now and field in known:
            known[field] = _shifted(known[field], was, now)
        if field in known and known[field] == now:
            del known[field]
    if known or seen:
        keep_untold(game, character.id, known)
    return game.put(character)


def keep_untold(game: Game, who: int, known: dict[str, Any]) -> None:
    seen = game.all(Seen).get(who)
    if seen and (known or seen.template or seen.alias):
        game.change(seen, condition=known)
    elif known:
        game.put(Seen(who, condition=known))
    elif seen:
        game.drop(seen)


def keep_former_name(game: Game, character: Character) -> None:
    """A roll that is answered or repeated later may still have it in its purpose."""
    if character.alias:
        game.put(FormerName(game.new_id(FormerName), character.name, character.alias))


def clear_away(game: Game, character: Character) -> None:
    """With their effects, and what the players knew of them."""
    keep_former_name(game, character)
    game.drop(character)
    game.drop_each(TimedEffect, lambda effect: effect.who == character.id)
    if seen := game.all(Seen).get(character.id):
        game.drop(seen)


def _shifted(known: Any, was: Any, now: Any) -> Any:
    """What the players reckon, having seen only this change."""
    if isinstance(now, dict):
        levels = {n: _shifted(known.get(n, 0), was.get(n, 0), now.get(n, 0)) for n in known | now}
        return {name: level for name, level in levels.items() if level}
    return max(0, known + now - was) if type(now) is int else now
