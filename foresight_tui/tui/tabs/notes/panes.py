"""The page, what is under the cursor, and a section or a character's page for other tabs."""

from msgspec.structs import replace

from foresight_tui.adventure.blocks import Link, Playable
from foresight_tui.adventure.links import linked_character, linked_page, page_of
from foresight_tui.campaign.character import Character
from foresight_tui.commands.playables import marks_on, outlook_of
from foresight_tui.errors import Refusal
from foresight_tui.text import count, joined
from foresight_tui.tui.lines import TEXT, paragraph
from foresight_tui.tui.pane import Pane
from foresight_tui.tui.panes.odds import outlook_pane
from foresight_tui.tui.sizes import TALL
from foresight_tui.tui.tabs.notes.reading import AT_ONCE, Reading
from foresight_tui.wording.phrases import condition_words

LONGEST_SHOWN = 600


def _words(title: str, text: str, width: int, role: str = TEXT, note: str = "") -> Pane:
    return Pane(title, paragraph(text[:LONGEST_SHOWN], width, role), note)


def page_pane(reading: Reading, width: int, focused: bool, new_key: str) -> Pane:
    page = reading.page
    if page is None or not reading.is_ready() or not page.source.strip():
        advice = (
            f"{reading.problem} {new_key} makes a page." if not reading.name else reading.problem
        )
        text = advice or ("Reading…" if page and page.source.strip() else "This page is empty.")
        rows = [[(" ", TEXT), *row] for row in paragraph(text, width - 1, "muted")]
        return Pane(reading.name or "Notes", rows, focused=focused)
    rows_of, at, marks = reading.rows(), reading.at, reading.marks()
    if not page.blocks:
        return Pane(page.title, [[(" There is nothing here but its properties.", "muted")]])
    rows_of.offer(0, at.block)
    pane = Pane(page.title, rows_of.drawn(marks, at, focused), _progress(reading), focused)
    pane.scrolled = reading.wheeled
    here = rows_of.row_of(at.block, at.row)
    if reading.aim == "top":
        pane.top = rows_of.row_of(reading.top.block, reading.top.row)
    elif reading.aim == "down":
        # What is about to be played is on show before Enter is pressed.
        pane.cursor = min(here + reading.reach * 2 // 3, pane.total - 1)
    else:
        pane.cursor = max(0, here - 2)
    return pane


def _progress(reading: Reading) -> str:
    page, marks = reading.page, reading.marks()
    assert page
    if page.done < 1:
        return f"reading {page.done:.0%}"
    found = page.ticked + sum(
        m.done - each.ticked for each, m in marks.items() if each.kind == "clue"
    )
    return f"{found} of {count(page.clues, 'clue')} found" if page.clues else ""


def about_pane(reading: Reading, width: int, play_key: str) -> Pane:
    """What Enter would do."""
    target = reading.target if reading.is_ready() else None
    if isinstance(target, Playable):
        try:
            return _playable(reading, target, width, play_key)
        except Refusal as refusal:
            return _words("This cannot be played now", str(refusal), width, "warning")
    if target is None:
        return _words(
            "", "↓ goes to what can be played, → to a link, and ← to the outline.", width, "muted"
        )
    campaign, folder = reading.board.campaign, reading.notebook.folder
    who = linked_character(campaign, target) if isinstance(target, Link) else target
    if character := campaign.characters.get(who or 0):
        name = linked_page(folder, reading.name, target) if isinstance(target, Link) else None
        has_page = name or page_of(folder, campaign, character)
        about = joined(character.about, *condition_words(campaign, character), character.notes)
        note = joined("Enter: their sheet", "Space: their page" if has_page else "")
        return _words(character.name, about, width, note=note)
    assert isinstance(target, Link)
    if (name := linked_page(folder, reading.name, target)) is None:
        return _words(target.page, "There is no such page among the notes.", width, "warning")
    return _words("A link", joined(name, target.heading), width, note="Enter goes there")


def _playable(reading: Reading, playable: Playable, width: int, play_key: str) -> Pane:
    board, page = reading.board, reading.page
    assert page
    if playable.problem:
        raise Refusal(playable.problem)
    done = playable.is_done(reading.marks().get(playable))
    verb = {"quote": "tells it", "table": "rolls"}.get(playable.kind, "runs it")
    note = f"Enter {verb}{' again' if done else ''}"
    if playable.kind == "clue":
        title, note = ("Found", "Enter clears it") if done else ("Not yet found", "Enter ticks it")
        return _words(title, playable.text, width, note=note)
    board.desk.selected = board.tab.selected()
    if outlook := outlook_of(board.desk, page, playable):
        height = 7 if board.size[1] >= TALL else 4
        if len(outlook.lines) > height - 2 and all("%" in line for line in outlook.lines):
            # Of several rollers, each one's chance matters more than anyone's working.
            chances = (" ".join(line[: line.index("%") + 1].split()) for line in outlook.lines)
            outlook = replace(outlook, lines=[", ".join(chances)])
        pane = outlook_pane(board.campaign, outlook, width, height)
        pane.note = note if playable.kind == "quote" else joined(note, f"{play_key} with a die")
        return pane
    title = f"{count(len(playable.lines), 'line')}, as one undo" if playable.lines[1:] else "A line"
    return _words(title, " · ".join(playable.lines), width, note=note)


def section_pane(reading: Reading, width: int) -> Pane | None:
    """From the heading over the cursor to the next one."""
    page = reading.page
    if page is None or not reading.is_ready() or not page.blocks:
        return None
    at, rows = reading.at, reading.rows(width)
    heading = page.heading_over(at.block)
    first = 0 if heading is None else heading + 1
    rows.has(at.block + 100)
    later = page.headings[page.headings_to(at.block) :][:1]
    end = later[0] if later else len(page.blocks)
    if first >= end:
        return None
    rows.offer(first, max(first, at.block), end)
    title = joined("Notes", page.title if heading is None else page.blocks[heading].text)
    return Pane(title, rows.drawn(reading.marks(), gutter=False), cursor=rows.row_of(at.block))


def character_pane(reading: Reading, character: Character, width: int, note: str) -> Pane | None:
    campaign = reading.board.campaign
    try:
        name = page_of(reading.notebook.folder, campaign, character)
        page = reading.notebook.page(name) if name else None
    except Refusal:
        return None
    if page is None or not (rows := reading.rows(width, page)).has(0):
        return None
    first = 1 if page.blocks[0].level == 1 else 0
    if not rows.has(first):
        return None
    rows.offer(first, first, -1)
    for _ in range(AT_ONCE):
        page.read_on()
    drawn = rows.drawn(marks_on(campaign, page), gutter=False)
    lines = [line for line in map(drawn.row, range(drawn.total)) if line]
    return Pane(joined("Notes", page.title), lines, note)
