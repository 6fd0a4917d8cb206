"""Sheets and recaps as Markdown."""

import re
from collections.abc import Iterable, Iterator

from foresight_tui.campaign.character import Character
from foresight_tui.campaign.entry import Entry
from foresight_tui.campaign.players import PublicLine
from foresight_tui.campaign.sheet import sections_of
from foresight_tui.campaign.state import Campaign
from foresight_tui.rules.durations import DAY, moment

_MARKUP = re.compile(r"[\\`*_\[\]<>|~&#$]")


def literal(text: str) -> str:
    """For the middle of a line, where no list or quote can start."""
    return _MARKUP.sub(r"\\\g<0>", text)


def write_sheets(campaign: Campaign, characters: Iterable[Character]) -> str:
    lines = []
    for character in characters:
        lines += [f"# {literal(character.name)}", ""]
        for section, values in sections_of(campaign, character):
            lines += [f"| {section} | |", "|---|---|"]
            lines += [f"| {literal(value.label)} | {literal(value.shown)} |" for value in values]
            lines.append("")
    return "\n".join(lines)


class Recap:
    """Takes the log a page at a time."""

    def __init__(self, title: str) -> None:
        self.lines = [f"# {literal(title)}"]
        self._heading: tuple[int, int] | None = None

    def extend(self, entries: Iterable[Entry | PublicLine]) -> None:
        self.lines.extend(self._lines(entries))

    def _lines(self, entries: Iterable[Entry | PublicLine]) -> Iterator[str]:
        for entry in entries:
            if (heading := (entry.session, entry.clock // DAY)) != self._heading:
                self._heading = heading
                session = f"Session {entry.session}, day" if entry.session else "Day"
                yield f"\n## {session} {heading[1] + 1}\n"
            text = literal(entry.text)
            text = {"fight": f"**{text}**", "note": f"Note: {text}"}.get(entry.kind, text)
            yield f"- {moment(entry.clock)[-5:]} {text}"

    @property
    def text(self) -> str:
        return "\n".join(self.lines if self._heading else [*self.lines, "", "Nothing yet."]) + "\n"
