"""What lies around the log: an entry in full, how the dice have run, and what is still open."""

from collections import Counter, defaultdict
from itertools import islice

from foresight_tui.campaign.entry import Entry
from foresight_tui.campaign.state import Campaign
from foresight_tui.rules.decisive.factors import FACTORS
from foresight_tui.rules.durations import moment, span
from foresight_tui.rules.foresight.quality import QUALITIES
from foresight_tui.rules.foresight.task import Roll
from foresight_tui.text import capital, count, joined
from foresight_tui.tui.lines import TEXT, Line, paragraph
from foresight_tui.tui.pane import Pane, Paragraphs
from foresight_tui.tui.panes.columns import aligned, labelled
from foresight_tui.tui.panes.odds import outlook_pane
from foresight_tui.wording.reply import Outlook
from foresight_tui.wording.rolls import working
from foresight_tui.wording.summary import summary

LOOK_BACK = 200  # entries
MOST_ROLLERS = 6
LONGEST_ENTRY = 1500


def recent(campaign: Campaign) -> list[Entry]:
    """Newest first."""
    return list(islice(reversed(campaign.tables[Entry].values()), LOOK_BACK))


def entry_pane(campaign: Campaign, entry: Entry, width: int, with_odds: bool) -> Pane:
    rows, roll = paragraph(entry.text[:LONGEST_ENTRY], width), entry.roll
    if with_odds and not roll and entry.move:
        causes = (e for e in recent(campaign) if e.move == entry.move and e.roll and e.main)
        if cause := next(causes, None):
            rows += paragraph(f"It came of: {cause.text[:300]}", width, "muted", "  ")
            roll = cause.roll
    if roll and with_odds:
        task = roll.task if isinstance(roll, Roll) else roll.attempt
        odds = outlook_pane(campaign, Outlook("", task), width, 9).rows
        rows += odds if isinstance(odds, list) else []
    elif isinstance(roll, Roll):
        rows += paragraph(working(roll.task, campaign.edition), width, "muted", "  ")
    if entry.public and entry.public != entry.text:
        rows += paragraph(f"The players see: {entry.public[:500]}", width, "good", "  ")
    title = joined(moment(entry.clock), f"session {entry.session}" if entry.session else "")
    unspent = f"{span(entry.unspent)} not yet on the clock" if entry.unspent else ""
    return Pane(title, rows, joined(unspent, "" if entry.public else "not told to all"))


def luck_pane(campaign: Campaign, width: int) -> Pane | None:
    """Who has had the dice, so that the GM can see who has been left out, and who is unlucky."""
    results: dict[str, Counter[str]] = defaultdict(Counter)
    for roll in (entry.roll for entry in recent(campaign) if entry.roll):
        if isinstance(roll, Roll):
            name, kind = roll.task.name, f"QR{roll.quality}"
        else:
            name, kind = roll.attempt.name, capital(roll.factor)
        results[name].update(("rolls", kind, "made" if roll.success else "missed"))
    if not results:
        return None
    kinds = [f"QR{q}" for q in QUALITIES] if campaign.rules.book else list(map(capital, FACTORS))
    party = [pc.name for pc in campaign.party[:MOST_ROLLERS]]
    others = sum((tally for name, tally in results.items() if name not in party), Counter[str]())
    rollers = [*((name, results[name]) for name in party), ("Everyone else", others)]
    columns = {"rolls": "strong", "made": "good"}
    columns |= {kind: kind.lower() if campaign.rules.book else TEXT for kind in kinds}
    table: list[list[Line]] = [[[], *([(name, role)] for name, role in columns.items())]]
    for name, tally in rollers:
        cells = [
            (str(tally[c]), role) if tally[c] else ("·", "muted") for c, role in columns.items()
        ]
        table.append([[(name, TEXT)], *([cell] for cell in cells)])
    total = sum(tally["rolls"] for tally in results.values())
    return Pane(f"How the dice have run · the last {count(total, 'roll')}", aligned(table, width))


def open_pane(campaign: Campaign, width: int) -> Pane | None:
    rows: list[Line] = []
    for line in summary(campaign):
        label, _, text = line.partition(": ")
        rows += labelled(f"{label:<4} ", text[:LONGEST_ENTRY], width, "warning")
    return Pane("Where things stand", rows) if rows else None


def heard_pane(campaign: Campaign, width: int) -> Pane:
    heard = [entry.public for entry in reversed(recent(campaign)) if entry.public]
    rows = Paragraphs(len(heard), lambda n: paragraph(heard[n][:500], width, TEXT, "  "))
    return Pane("What the players have heard", rows, bottom=len(heard) - 1)
