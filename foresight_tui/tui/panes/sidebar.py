"""The party and the latest log entries, for screens with room to spare."""

from itertools import islice

from foresight_tui.campaign.entry import Entry
from foresight_tui.campaign.state import Campaign
from foresight_tui.tui.lines import Line, paragraph
from foresight_tui.tui.pane import Pane, Paragraphs
from foresight_tui.wording.phrases import condition_words

MOST_LATELY = 60
MOST_IN_PARTY = 30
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
    for row in campaign.roster.group("PCs")[:MOST_IN_PARTY]:
        pc = campaign.characters[row.id]
        rows.append([(pc.name, "strong")])
        if state := ", ".join(condition_words(campaign, pc)):
            rows += paragraph(f"  {state}", width, "warning")
    return Pane("Party", rows or [[("Nobody yet.", "muted")]])
