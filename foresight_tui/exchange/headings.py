"""What the headings of a roster mean."""

import re

from foresight_tui.campaign.editing import Editor
from foresight_tui.text import LONGEST_NAME, clean, unadorned

# Beside a Character column, a Name column is the player's.
CHARACTER = ("charactername", "character", "charname", "pcname", "npcname")
NAMES = (*CHARACTER, "name", "fullname", "names")
SPELLINGS = {
    "type": "kind",
    "pcnpc": "kind",
    "fatiguepoints": "fatigue",
    "description": "about",
    "equipment": "gear",
    "inventory": "gear",
    "damagescale": "scale",
    "agl": "agility",
}
NOT_SKILLS = {"", *"age id no number row index height weight xp total money cash year".split()}
# A table with no attribute or skill is a list of things if it has one of these, or two of the next.
OF_THINGS = {"pm", "price", "cost", "qty", "quantity", "population"}
OFTEN_OF_THINGS = {*"damage dmg dc range ammo recoil impact beam weight value duration".split()}
_BRACKETED = re.compile(r"[()\[\]]")


def squashed(heading: str) -> str:
    """`Will Power` and `Co-ordination` as the book spells them."""
    return "".join(filter(str.isalnum, unadorned(heading[: 2 * LONGEST_NAME])))


class Headings:
    def __init__(self, editor: Editor) -> None:
        self.editor = editor
        self._ratings = {squashed(name): key for name, key in editor.ratings.items()}
        self._plain = {squashed(key): key for key in editor.keys}

    def is_name(self, cell: str) -> bool:
        return len(cell) < 30 and squashed(_BRACKETED.split(cell)[0]) in NAMES

    def is_rating(self, cell: str) -> bool:
        """An attribute or a skill. `pc` is far more often a character's kind."""
        return squashed(cell) != "pc" and self._rating(cell) != ""

    def is_known(self, cell: str) -> bool:
        return self.is_rating(cell) or squashed(cell) in (*self._plain, *SPELLINGS, *NAMES)

    def exact(self, heading: str) -> str:
        """The key that is spelled just so, or nothing."""
        if not 0 < len(heading) <= LONGEST_NAME + 12 or heading.endswith(":"):
            return ""
        # In a roster, a skill's name is the skill even where a condition shares it.
        if self.editor.campaign.rules.book and (key := self._ratings.get(squashed(heading))):
            return key
        return self.editor.exact_key(SPELLINGS.get(squashed(heading), clean(heading)))

    def likely(self, heading: str) -> str:
        """The key that a GM means by `Str`, `Firearms skill` or `Strength (ST)`."""
        parts = [part.strip(" :*") for part in _BRACKETED.split(heading)]
        keys = {self.exact(part) or self._rating(part) for part in parts if part}
        # `Theory (Physics)` is a skill of its own, but `Notes (private)` are notes.
        if any(":" in key for key in keys) and len(keys) > 1:
            return ""
        return max(keys, default="")

    def _rating(self, cell: str) -> str:
        word = re.sub("(?<=..)(?:score|skill)$", "", squashed(cell))
        if word in self._ratings or len(word) < 3:
            return self._ratings.get(word, "")
        keys = {key for name, key in self._ratings.items() if name.startswith(word)}
        attributes = {key for key in keys if key.startswith("attribute:")}
        found = attributes or (keys if len(word) > 3 else set())
        return found.pop() if len(found) == 1 else ""
