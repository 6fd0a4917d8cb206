"""Sheets as Markdown."""

import re
from collections.abc import Iterable

from foresight_tui.campaign.character import Character
from foresight_tui.campaign.sheet import sections_of
from foresight_tui.campaign.state import Campaign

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
