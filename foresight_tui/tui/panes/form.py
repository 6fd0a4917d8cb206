"""The fields of the form that adds a character."""

from collections.abc import Sequence

from foresight_tui.campaign.sheet import Value
from foresight_tui.tui.form import Form
from foresight_tui.tui.lines import TEXT, Line, cut, fit, marked
from foresight_tui.tui.pane import Pane
from foresight_tui.tui.panes.prompt_line import typed

LABEL = 11


def form_pane(form: Form, sheet: Sequence[Value], width: int) -> Pane:
    """An empty field shows, faintly, what the sheet has there so far."""
    so_far = {value.label: value.shown for value in sheet if value.key != "name"}
    rows: list[Line] = []
    for n, (field, text) in enumerate(zip(form.fields, form.texts, strict=True)):
        here = n == form.at
        value = typed(form, width - LABEL - 1) if here else [(text, "strong")]
        line = [
            ("▸" if here else " ", "accent"),
            (cut(field.label, LABEL), "key" if here else TEXT),
            *value,
            ("" if text else so_far.get(field.label, ""), "muted"),
        ]
        rows.append(marked(fit(line, width), False, f"field:{n}"))
    return Pane("New character", rows, "Enter adds", focused=True, cursor=form.at)
