"""The party, the scene and the latest log entries, for screens with room to spare."""

from itertools import islice

from rich.cells import cell_len

from foresight_tui.campaign.effects import effect_text, effects_on
from foresight_tui.campaign.entry import Entry
from foresight_tui.campaign.state import Campaign
from foresight_tui.rules.durations import span
from foresight_tui.text import signed
from foresight_tui.tui.lines import Line, cut, paragraph, spread
from foresight_tui.tui.pane import Pane, Paragraphs
from foresight_tui.wording.phrases import condition_words
from foresight_tui.wording.summary import reminder_text, soonest_first

MOST_LATELY = 60
MOST_IN_PARTY = 30
MOST_REMINDERS = 6
LONGEST_ENTRY = 240


def lately(campaign: Campaign, width: int) -> Pane:
    entries = list(islice(reversed(campaign.tables[Entry].values()), MOST_LATELY))[::-1]

    def entry(index: int) -> list[Line]:
        text, public = entries[index].text, entries[index].public
        text = text if len(text) <= LONGEST_ENTRY else f"{text[:LONGEST_ENTRY]}…"
        return paragraph(text, width, "text" if public else "muted", "  ")

    return Pane("Lately", Paragraphs(len(entries), entry), bottom=len(entries) - 1)


def party(campaign: Campaign, width: int) -> Pane:
    rows: list[Line] = []
    pcs = [campaign.characters[row.id] for row in campaign.roster.group("PCs")[:MOST_IN_PARTY]]
    names = min(width // 2, max((cell_len(pc.name) for pc in pcs), default=0))
    for pc in pcs:
        effects = (effect_text(campaign, effect) for effect in effects_on(campaign, pc.id))
        state = ", ".join((*condition_words(campaign, pc), *effects))
        about = " ".join(pc.about[:width].split())
        rows.append([(f"{cut(pc.name, names)}  ", "strong"), (about, "muted")])
        if state:
            rows += paragraph(f"  {state}", width, "warning")
    return Pane("Party", rows or [[("Nobody yet. Tab 1 adds them.", "muted")]])


def scene(campaign: Campaign, width: int) -> Pane | None:
    """What bears on every roll, what is coming, and what is still open."""
    now, rows = campaign.scene.clock, list[Line]()
    if pins := ", ".join(f"{pin.name} {signed(pin.value)}" for pin in campaign.scene.pins):
        rows += paragraph(f"Pinned: {pins}", width, "warning", "  ")
    for effect in effects_on(campaign, 0):
        rows += paragraph(effect_text(campaign, effect), width, "warning", "  ")
    for each in soonest_first(campaign)[:MOST_REMINDERS]:
        when = "open" if each.due is None else f"in {span(max(1, each.due - now))}"
        rows.append(spread([(reminder_text(each), "text")], [(f" {when}", "muted")], width))
    return Pane("Scene", rows) if rows else None
