"""The effects in force, whether counted in a fight's rounds or on the clock."""

from collections.abc import Iterator

from foresight_tui.campaign.fight import Effect
from foresight_tui.campaign.state import Campaign
from foresight_tui.campaign.timed_effect import TimedEffect
from foresight_tui.rules.durations import span
from foresight_tui.rules.foresight.task import Modifier
from foresight_tui.text import count, signed

type AnyEffect = Effect | TimedEffect


def in_force(campaign: Campaign) -> tuple[AnyEffect, ...]:
    in_rounds = campaign.fight.effects if campaign.fight else ()
    return (*in_rounds, *campaign.all(TimedEffect).values())


def effects_on(campaign: Campaign, who: int) -> list[AnyEffect]:
    """For nobody, those that are on everyone."""
    return [effect for effect in in_force(campaign) if effect.who == who]


def effect_modifiers(campaign: Campaign, who: int) -> Iterator[Modifier]:
    """The players know nothing of them."""
    for effect in in_force(campaign):
        if effect.who in (who, 0):
            yield Modifier(effect.name, effect.value, untold=effect.value)


def time_left(campaign: Campaign, effect: AnyEffect) -> str:
    if isinstance(effect, TimedEffect):
        return f"{span(effect.until - campaign.scene.clock)} left"
    rounds = effect.last_round - (campaign.fight.round if campaign.fight else 0)
    word = campaign.rules.round_word
    return f"{count(rounds, word)} left" if rounds > 0 else f"ends this {word}"


def effect_title(effect: AnyEffect) -> str:
    return f"{effect.name} {signed(effect.value)}" if effect.value else effect.name


def effect_text(campaign: Campaign, effect: AnyEffect) -> str:
    return f"{effect_title(effect)} ({time_left(campaign, effect)})"
