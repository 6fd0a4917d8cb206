"""Effects, which are for the GM alone to hear of."""

from collections.abc import Iterable

from foresight_tui.campaign.effects import AnyEffect
from foresight_tui.campaign.state import Campaign
from foresight_tui.game.effects import EffectsEnded, SetEffect
from foresight_tui.rules.durations import moment, span
from foresight_tui.text import count, signed
from foresight_tui.wording.report import Report, words
from foresight_tui.wording.summary import bearers


def ending_lines(campaign: Campaign, effects: Iterable[AnyEffect]) -> list[str]:
    alike: dict[str, list[int]] = {}
    for effect in effects:
        alike.setdefault(effect.name, []).append(effect.who)
    return [
        f"{name} ends{f' for {names}' if (names := bearers(campaign, who)) else ''}."
        for name, who in alike.items()
    ]


@words(SetEffect)
def effect_set(out: Report, event: SetEffect) -> None:
    game, names = out.game, bearers(out.game, event.who)
    if not event.rounds and not event.seconds:
        out.log(f"{event.name} ends{f' for {names}' if names else ''}.")
        return
    length = count(event.rounds, game.rules.round_word)
    if event.seconds:
        length = f"{span(event.seconds)}, until {moment(game.scene.clock + event.seconds)}"
    title = f"{event.name} {signed(event.value)}" if event.value else event.name
    out.log(f"{title} on {names or 'everyone'} for {length}.")


@words(EffectsEnded)
def effects_ended(out: Report, event: EffectsEnded) -> None:
    for line in ending_lines(out.game, event.effects):
        out.log(line)
