"""A fight's start, its rounds, who is in it, and its end."""

from foresight_tui.campaign.chases import tracks_in_play
from foresight_tui.campaign.order import declaration_order, is_down, members
from foresight_tui.game.combat.fights import FightEnded
from foresight_tui.game.combat.first.initiative import DeclarationsDue
from foresight_tui.game.combat.membership import Join, Left, SightChanged
from foresight_tui.game.combat.turn_order import FightBegan, RoundBegan
from foresight_tui.text import capital, count, joined
from foresight_tui.wording.aliases import PublicNames
from foresight_tui.wording.phrases import WAYS_OUT
from foresight_tui.wording.players.allowed import narrates, tells
from foresight_tui.wording.players.sight import ends, fighters, hurt, known, listed

_FATES = {"down": "went down", "surrendered": "surrendered", "fled": "fled"}


@tells(FightBegan)
def began(names: PublicNames, event: FightBegan) -> str:
    return "A fight begins." if fighters(names) else ""


@tells(RoundBegan)
def round_began(names: PublicNames, event: RoundBegan) -> str:
    game = names.game
    return f"{capital(game.rules.round_word)} {game.in_play.round}." if fighters(names) else ""


@tells(Join)
def came_in(names: PublicNames, event: Join) -> str:
    seen = listed(names, [*event.group.who]) if names.game.in_play.round else ""
    return f"Joining the fight: {seen}." if seen else ""


@tells(SightChanged)
def stepped_out(names: PublicNames, event: SightChanged) -> str:
    return f"Now in sight: {listed(names, event.stepped_out)}." if event.stepped_out else ""


@tells(Left)
def left(names: PublicNames, event: Left) -> str:
    is_seen = names.game.in_play.round and names.in_sight(event.who)
    return f"{names[event.who]} {WAYS_OUT[event.how]}." if is_seen else ""


@tells(DeclarationsDue)
def declarations_due(names: PublicNames, event: DeclarationsDue) -> str:
    game = names.game
    if not game.scene.house.open_order:
        return ""
    fight = game.in_play
    sides = {combatant.side for combatant, who in members(game, fight) if not who.hidden}
    order = [fight.sides[side].name for side, _ in declaration_order(fight) if side in sides]
    return f"Declare in this order: {', then '.join(order)}." if len(order) > 1 else ""


@tells(FightEnded)
def ended(names: PublicNames, event: FightEnded) -> str:
    if not fighters(names):
        return ""
    fates = (f"{listed(names, ids)}: {fate}" for fate, ids in _fates(names).items())
    return joined(f"The {_fight_or_chase(names)} ends after {_length(names)}", *fates)


@narrates(FightEnded)
def summed_up(names: PublicNames, event: FightEnded) -> str:
    if not (everyone := fighters(names)):
        return ""
    foes = listed(names, [who for who in everyone if names.game.characters[who].kind != "pc"])
    fates = (f"{listed(names, ids)} {_FATES[fate]}." for fate, ids in _fates(names).items())
    wounds = sorted(hurt(names, who) for who in everyone)
    fight = f"A {_fight_or_chase(names)}{f' with {foes}' if foes else ''}"
    return " ".join((f"{fight} lasted {_length(names)}.", *fates, *filter(None, wounds)))


def _fight_or_chase(names: PublicNames) -> str:
    chases = tracks_in_play(names.game, "chase")
    return "chase" if any(all(ends(names, each)) for each in chases) else "fight"


def _length(names: PublicNames) -> str:
    return count(names.game.in_play.round, names.game.rules.round_word)


def _fates(names: PublicNames) -> dict[str, list[int]]:
    fates: dict[str, list[int]] = {fate: [] for fate in _FATES}
    for combatant, character in members(names.game, names.game.in_play):
        if not character.hidden and is_down(names.game, combatant, known(names, character.id)):
            fates[combatant.out or "down"].append(character.id)
    return {fate: ids for fate, ids in fates.items() if ids}
