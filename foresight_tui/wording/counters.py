"""Counters, which are for the GM alone to hear of."""

from foresight_tui.campaign.state import Campaign
from foresight_tui.game.counters import Fired
from foresight_tui.text import figure
from foresight_tui.wording.report import Report, words


@words(Fired)
def fired(out: Report, event: Fired) -> None:
    whose = f"{out.name(event.who)}'s {event.counter}"
    if event.had < event.used:
        text = f"{whose} was at {figure(event.had)}, and this took {event.used}."
    else:
        text = f"{whose}: {event.had - event.used or 'none'} left."
    left = out.who(event.who).counters[event.counter]

    def is_so(campaign: Campaign) -> bool:
        owner = campaign.characters.get(event.who)
        return owner is not None and owner.counters.get(event.counter) == left

    out.afterword.append(text)
    out.while_so[text] = is_so
