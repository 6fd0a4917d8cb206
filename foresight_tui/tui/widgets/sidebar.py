"""The party and the latest log entries, for screens with room to spare."""

from itertools import islice

from foresight_tui.campaign.entry import Entry
from foresight_tui.campaign.state import Campaign
from foresight_tui.tui.lines import Line, cut, inset, panel, paragraph
from foresight_tui.wording.phrases import condition_words


def recent_log(campaign: Campaign, width: int, height: int) -> list[Line]:
    rows: list[Line] = []
    for entry in islice(reversed(campaign.tables[Entry].values()), max(0, height)):
        if len(rows) < height - 2:
            rows[:0] = paragraph(
                cut(entry.text, 160).rstrip(), width - 4, "text" if entry.public else "muted", "  "
            )
    return panel("Lately", inset(rows[max(0, len(rows) - height + 2) :]), width, height)


def sidebar(campaign: Campaign, width: int, height: int) -> list[Line]:
    rows: list[Line] = []
    for row in campaign.roster.group("PCs")[: height // 2]:
        pc = campaign.characters[row.id]
        rows.append([(pc.name, "strong")])
        if state := ", ".join(condition_words(campaign, pc)):
            rows += paragraph(f"  {state}", width - 4, "warning")
    party = min(max(1, len(rows)) + 2, height // 2)
    return [
        *panel("Party", inset(rows), width, party),
        *recent_log(campaign, width, height - party),
    ]
