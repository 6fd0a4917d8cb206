"""Attacks, defences, hits and what they do."""

from foresight_tui.campaign.condition import is_helpless
from foresight_tui.campaign.knowledge import shows_numbers, untold_harm
from foresight_tui.game.combat.attack import Attacked
from foresight_tui.game.combat.current.reactions import Reacted
from foresight_tui.game.combat.damage import Wounded
from foresight_tui.game.combat.first.attack import Fumbled, WeaponFailed
from foresight_tui.game.combat.hit import Defended, Struck
from foresight_tui.game.combat.pain import PainRolled, Recovered
from foresight_tui.text import joined
from foresight_tui.wording import phrases
from foresight_tui.wording.aliases import PublicNames
from foresight_tui.wording.players.allowed import glimpses, narrates, tells
from foresight_tui.wording.players.rolls import roll_line
from foresight_tui.wording.players.sight import fighters, hurt, is_open, known


@tells(Attacked)
def attacked(names: PublicNames, event: Attacked) -> str:
    if not names.in_sight(event.target):
        return ""
    weapon = event.weapon if is_open(names, event.roll.task.who) else "attack"
    what = f"{weapon} at {names[event.target]}"
    return roll_line(names, event.roll, what, phrases.attack_result(event.roll))


@glimpses(Attacked)
def seen_to_attack(names: PublicNames, event: Attacked) -> str:
    if not names.in_sight(event.target):
        return ""
    outcome = "hit" if event.roll.success else "miss"
    return f"{names[event.roll.task.who]} attacks {names[event.target]}: {outcome}"


def _how_it_held(event: Defended) -> str:
    return "not enough" if event.left else "blocked"


@tells(Defended)
def defended(names: PublicNames, event: Defended) -> str:
    return roll_line(names, event.roll, event.blow.defence, _how_it_held(event))


@glimpses(Defended)
def seen_to_defend(names: PublicNames, event: Defended) -> str:
    return joined(names[event.roll.task.who], event.blow.defence, _how_it_held(event))


@tells(Reacted)
def reacted(names: PublicNames, event: Reacted) -> str:
    return roll_line(names, event.roll, f"{event.kind} ({event.roll.task.ability})")


@glimpses(Reacted)
def seen_to_react(names: PublicNames, event: Reacted) -> str:
    roll = event.roll
    return joined(names[roll.task.who], event.kind, "success" if roll.success else "failure")


@tells(PainRolled)
def pain_rolled(names: PublicNames, event: PainRolled) -> str:
    result = phrases.pain_result(names.game.characters[event.roll.task.who], event)
    return roll_line(names, event.roll, "pain roll", result)


@tells(Recovered)
def recovered(names: PublicNames, event: Recovered) -> str:
    result = phrases.recovery_result(names.game.characters[event.roll.task.who], event)
    return roll_line(names, event.roll, phrases.RECOVERIES[event.kind], result)


@tells(Fumbled)
def fumbled(names: PublicNames, event: Fumbled) -> str:
    return roll_line(names, event.roll, "fumble")


@tells(WeaponFailed)
def weapon_failed(names: PublicNames, event: WeaponFailed) -> str:
    if event.secret or not is_open(names, event.who):
        return ""
    return f"{names[event.who]}'s {event.weapon} {'jams' if event.jammed else 'is empty'}."


@tells(Struck)
def struck(names: PublicNames, event: Struck) -> str:
    game, target = names.game, event.blow.target
    if event.blow.secret or not names.in_sight(target):
        return ""
    victim, line = known(names, target), phrases.hit_in(names[target], event.location)
    if shows_numbers(victim):
        effect, fell = phrases.effect_of(game, victim, event)
        return joined(f"{line}: {effect}", "" if untold_harm(game, target) else fell)
    fell_now = is_helpless(game, victim) and not is_helpless(game, event.before)
    return joined(line, "down" if fell_now else "")


@tells(Wounded)
def wounded(names: PublicNames, event: Wounded) -> str:
    if event.secret or not is_open(names, event.who):
        return ""
    taken = phrases.wounds_taken(names.game, known(names, event.who), event.levels)
    return f"{names[event.who]} takes {taken}"


def _left_hurt(names: PublicNames, who: int) -> str:
    """A fight's wounds are summed up at its end."""
    return "" if who in fighters(names) else hurt(names, who)


@narrates(Struck)
def hurt_by_a_blow(names: PublicNames, event: Struck) -> str:
    is_told = event.harm.wounds and not event.blow.secret
    return _left_hurt(names, event.blow.target) if is_told else ""


@narrates(Wounded)
def hurt_otherwise(names: PublicNames, event: Wounded) -> str:
    return _left_hurt(names, event.who) if event.levels and not event.secret else ""
