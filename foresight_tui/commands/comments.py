"""Comments at the ends of a script's lines, in `foresight run` and in a note's blocks."""

import re

from foresight_tui.campaign.state import Campaign
from foresight_tui.commands.desk import LONGEST_LINE
from foresight_tui.commands.registry import find
from foresight_tui.commands.words import comment_starts
from foresight_tui.text import clean

_FIRST_GAP = re.compile(r"^(\s*\S+)\s")  # a word processor may make it a no-break space
_TIMED = r" (?:(?:in|at|day) [0-9]|at noon|at midnight|every |tomorrow|(?:dai|hour|week)ly)"


def without_comment(campaign: Campaign, line: str) -> str:
    line = _FIRST_GAP.sub(r"\1 ", line)
    if "#" not in line or len(line) > LONGEST_LINE:
        return line
    line = clean(line).strip()
    command, rest = find(line, campaign.rules)
    for found in comment_starts(rest):
        before, word = rest[: found.start()], found[0]
        if "TEXT" in command.usage.split():
            # Free text runs to the end of the line, but a reminder's stops at its time.
            is_comment = word == "#" and "TIME" in command.usage and bool(re.search(_TIMED, before))
        else:
            is_name = not before.strip() or word[1:2].isdigit() or campaign.roster.matching(word)
            is_comment = not word.strip("#") or not is_name
        if is_comment:
            return line.removesuffix(rest[found.start() :])
    return line
