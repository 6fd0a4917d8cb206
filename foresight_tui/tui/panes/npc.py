"""What the GM needs to play an NPC: who they are, and what has passed with each PC."""

from collections.abc import Sequence
from fractions import Fraction

from msgspec.structs import replace

from foresight_tui.campaign.character import Character
from foresight_tui.campaign.meeting import Meeting
from foresight_tui.campaign.sheet import sheet_of
from foresight_tui.campaign.state import Campaign
from foresight_tui.game.meetings import odds as reading
from foresight_tui.rules.foresight.task import Roll, success_chance
from foresight_tui.text import capital, joined, percent
from foresight_tui.tui.lines import TEXT, Line, cut, paragraph, rated
from foresight_tui.tui.panes.columns import aligned, heading, labelled, short_name
from foresight_tui.wording.meetings import standing
from foresight_tui.wording.phrases import condition_words, reaction_text

LONGEST_TEXT = 2000
MOST_MEETINGS = 12


def description(campaign: Campaign, npc: Character, width: int) -> list[Line]:
    resists = reading.resistance_task(campaign, Meeting(0, npc.id))
    sheet = [value for value in sheet_of(campaign, npc) if not value.faint]

    def listed(*sections: str) -> str:
        items = (f"{v.label} {v.shown}" for v in sheet if v.section in sections)
        return ", ".join(item.replace(" ", "\N{NO-BREAK SPACE}") for item in items)

    facts = {
        "Past": npc.background,
        "Notes": npc.notes,
        "Alias": npc.alias,
        "Manner": joined(npc.demeanour, f"resists with {resists.ability} {resists.score}"),
        "State": ", ".join(condition_words(campaign, npc)),
        "Sheet": listed("Attributes", "Skills"),
        "Has": listed("Weapons and armour", "Carries and knows"),
    }
    rows = labelled("", npc.about[:LONGEST_TEXT], width, ink="strong") if npc.about else []
    for label, text in facts.items():
        if text:
            ink = "warning" if label in ("Notes", "State") else TEXT
            rows += labelled(cut(label, 7), text[:LONGEST_TEXT], width, ink=ink)
    return rows


def history(campaign: Campaign, npc: Character, width: int) -> list[Line]:
    """Everyone who has dealt with them, and what the players were told of it."""
    meetings = [each for each in campaign.all(Meeting).values() if each.npc == npc.id]
    meetings = meetings[-MOST_MEETINGS:]
    names = ("", "demeanour", "read", "Charisma", "asked")
    table: list[list[Line]] = [[[(name, "muted")] for name in names]]
    for each in meetings:
        gave = "" if each.reaction is None else f" → {reaction_text(each.reaction)}"
        answer = "" if each.complies is None else " agreed" if each.complies else " refused"
        table.append(
            [
                [(short_name(reading.speaker_of(campaign, each).name), "strong")],
                [(each.demeanour if each.charisma else npc.demeanour, TEXT)],
                _quality(each.second_read or each.first_read),
                [*_quality(each.charisma), (gave, TEXT)],
                [*_quality(each.persuasion), (answer, TEXT)],
            ]
        )
    rows = aligned(table, width, len(names), 4) if meetings else []
    met = {each.speaker for each in meetings}
    if strangers := [
        short_name(pc.name) for pc in campaign.party[:MOST_MEETINGS] if pc.id not in met
    ]:
        rows += paragraph(f"Not yet met: {', '.join(strangers)}", width, "muted", "  ")
    for each in meetings:
        facts = "; ".join(standing(each))
        if facts or each.told:
            rows.append(heading(f"With {reading.speaker_of(campaign, each).name}", width))
        rows += labelled("True ", capital(facts), width, "warning") if facts else []
        rows += [row for told in each.told for row in labelled("Told ", told, width, "good")]
    return rows


def _quality(roll: Roll | None) -> Line:
    return rated(f"QR{roll.quality}") if roll else [("·", "muted")]


def approaches(
    campaign: Campaign, meeting: Meeting, ranked: Sequence[tuple[Character, Fraction]], width: int
) -> list[Line]:
    """Each PC's chance at every step of a first meeting."""
    names = ("", "reads them", "Charisma", "persuades", "favour")
    table: list[list[Line]] = [[[(name, "muted")] for name in names]]
    for pc, favour in ranked:
        first = replace(meeting, speaker=pc.id, charisma=None, reaction=None)
        steps = (reading.read_task, reading.charisma_task, reading.confidence_task)
        chances = [success_chance(step(campaign, first), campaign.edition) for step in steps]
        cells = [[(percent(chance), TEXT)] for chance in chances]
        table.append([[(pc.name, TEXT)], *cells, [(percent(favour), "strong")]])
    return aligned(table, width, most=5)
