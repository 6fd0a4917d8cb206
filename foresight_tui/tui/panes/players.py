"""What the players see of the order, the party and the story."""

from collections.abc import Sequence

from foresight_tui.text import capital
from foresight_tui.tui.lines import TEXT, Line, fit, marked, paragraph
from foresight_tui.tui.pane import Pane, Paragraphs, Rows
from foresight_tui.tui.panes.tracks import scale_line
from foresight_tui.wording.players_view import PlayersView, PublicTurn


def order_pane(view: PlayersView, width: int) -> Pane | None:
    """For a ListBox. There is none outside a fight."""
    if not view.round:
        return None
    order = view.order
    if view.others:
        order = [*order, PublicTurn("", False, "Also here"), *view.others]

    def row(index: int) -> Line:
        turn = order[index]
        line = [
            ("▶ " if turn.now else "  ", "accent"),
            (turn.name, TEXT),
            (f"  {turn.state}" if turn.state else "", "muted"),
        ]
        return marked(fit(line, width), turn.now)

    now = next((n for n, turn in enumerate(order) if turn.now), 0)
    tracks = [
        [("  ", TEXT), *scale_line(each.kind, each.position), (f" {each.text}", "strong")]
        if each.kind == "chase"
        else [(f"  {each.text}", "strong")]
        for each in view.tracks[:3]
    ]
    return Pane(capital(view.round), Rows(len(order), row), head=tracks, cursor=now)


def party_pane(view: PlayersView, width: int) -> Pane:
    rows: list[Line] = []
    for name, state in view.party:
        rows.append([(name, "strong")])
        if state:
            rows += paragraph(f"  {state}", width, "warning")[:2]
    return Pane("Party", rows)


def story_pane(told: Sequence[tuple[str, bool]], back: int, width: int) -> Pane:
    """Each line comes with whether it stands out. `back` of the newest are scrolled past."""

    def wrapped(index: int) -> list[Line]:
        text, strong = told[index]
        return paragraph(text, width, "strong" if strong else TEXT, "  ")

    title = "Earlier · End returns" if back else "What happens"
    return Pane(title, Paragraphs(len(told), wrapped), bottom=len(told) - 1 - back)
