"""Whom the players can see, and whose numbers."""

from foresight_tui.campaign.character import Character
from foresight_tui.campaign.chases import ends_of
from foresight_tui.campaign.condition import is_dead, wound_name
from foresight_tui.campaign.knowledge import as_known, shows_numbers
from foresight_tui.campaign.order import members
from foresight_tui.campaign.track import Track
from foresight_tui.rules.decisive.factors import Attempt
from foresight_tui.rules.foresight.task import Task
from foresight_tui.text import capital, listing, name_order
from foresight_tui.wording.aliases import PublicNames

MOST_NAMED = 20


def is_open(names: PublicNames, who: int) -> bool:
    return names.in_sight(who) and shows_numbers(names.game.characters[who])


def known(names: PublicNames, who: int) -> Character:
    return as_known(names.game, names.game.characters[who])


def are_known(names: PublicNames, *sides: Task | Attempt) -> bool:
    """Whether the players may know how a contest between these came out."""
    if any(side.secret or (side.who and not names.in_sight(side.who)) for side in sides):
        return False
    if any(side.public for side in sides) or not any(side.who for side in sides):
        return True
    return all(is_open(names, side.who) for side in sides)


def rollers(names: PublicNames, *sides: Task | Attempt) -> list[str]:
    return [names[side.who] if side.who in names.game.characters else "" for side in sides]


def listed(names: PublicNames, ids: list[int]) -> str:
    """By name, since their order may be a secret."""
    seen = [names[who] for who in sorted(ids) if names.in_sight(who)]
    return listing(sorted(seen, key=name_order), most=MOST_NAMED)


def fighters(names: PublicNames) -> list[int]:
    """Those in sight, once the fight has begun."""
    fight = names.game.fight
    everyone = members(names.game, fight) if fight and fight.round else ()
    return [who.id for _, who in everyone if not who.hidden]


def hurt(names: PublicNames, who: int) -> str:
    game, character = names.game, known(names, who)
    if character.kind != "pc" or character.hidden or not character.wounds:
        return ""
    if is_dead(game, character):
        return f"{capital(names[who])} died."
    return f"{capital(names[who])} was left wounded ({wound_name(game, character).lower()})."


def mended(names: PublicNames, who: int) -> str:
    character = known(names, who)
    if character.kind == "pc" and not character.wounds:
        return f"{capital(names[who])} was well again."
    return hurt(names, who) if is_dead(names.game, character) else ""


def ends(names: PublicNames, track: Track) -> tuple[str, str]:
    """A name is asked for only if it will be told, since asking gives a copy its label."""
    first, second = ends_of(names.game, track)
    if not any(map(names.in_sight, first)) or not any(map(names.in_sight, second)):
        return "", ""
    return listed(names, first), listed(names, second)
