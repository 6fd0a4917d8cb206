"""Puts what a file says onto a character, who may be in the campaign already."""

from collections.abc import Iterator

from msgspec.structs import replace

from foresight_tui.campaign import values
from foresight_tui.campaign.abilities import ability_of, attribute
from foresight_tui.campaign.character import Character, label_of
from foresight_tui.campaign.editing import CONDITION_KEYS, Editor, with_items
from foresight_tui.errors import Refusal
from foresight_tui.exchange.incoming import Edit, Incoming
from foresight_tui.text import clean

# Words that we do not know here are the GM's own, and go into the notes.
_OPEN_KEYS = ("kind", "demeanour", "state", "load", "weapon", "armour", "absent", "machine")
# Each of these depends on what the ones before it set, such as the notes, the wounds or a skill.
_LATE_KEYS = (*_OPEN_KEYS, "wounds", "worst", "fatigue", "talent", "pool")
_TURNS = {key: turn for turn, key in enumerate(_LATE_KEYS, 1)}
_TEXTS = ("about", "background")


class Updater:
    def __init__(self, editor: Editor) -> None:
        self.editor = editor
        self.odd: list[str] = []  # the values that were kept as text

    def new(self, each: Incoming, blank: Character) -> Character:
        if each.whole:
            return replace(each.whole, id=blank.id, name=blank.name)
        character = self._edited(blank, each, each.edits)
        return _remembering(character, each, _given(character, each))

    def again(self, each: Incoming, old: Character) -> Character:
        """They keep the condition that play has left them in, and what the GM has added."""
        if each.whole:
            sheet = old.with_sheet_of(each.whole)
            return replace(sheet, notes=each.whole.notes, imported=each.whole.imported)
        listed = [edit for edit in each.edits if _prefix(edit.key) in each.covers]
        given = _given(
            Updater(self.editor)._edited(
                self.editor.campaign.blank(old.id, old.name), each, listed
            ),
            each,
        )
        character = old
        for label in old.imported.get(each.source, ()):
            if _prefix(label) in each.covers and label not in given:
                character = self._without(character, label)
        edits = [edit for edit in each.edits if self._is_news(old, each, edit)]
        return _remembering(self._edited(character, each, edits), each, given)

    def _is_news(self, old: Character, each: Incoming, edit: Edit) -> bool:
        prefix, _, name = edit.key.partition(":")
        if prefix == "attribute" and self.editor.campaign.rules.book:
            return edit.value != str(attribute(old, name))
        if prefix != "skill" or name not in old.skills:
            return prefix not in CONDITION_KEYS
        if edit.value == "L0" and prefix in each.covers:
            # The builder lists every skill, the ones that only the GM gave among them.
            return each.source not in old.imported
        if old.skills[name].score is not None:
            return True
        # A Score that a level already gives must not cut the skill loose from its formula.
        ability = ability_of(self.editor.campaign, old, name)
        return edit.value not in (str(ability.score), f"{ability.score}x{ability.bef}")

    def _without(self, character: Character, label: str) -> Character:
        prefix, _, name = label.partition(":")
        if prefix == "skill":
            gone = "L0" if name in self.editor.campaign.book.skills else "none"
            return self.editor.apply(character, label, gone)
        if prefix in _TEXTS:
            return self.editor.apply(character, prefix, "")
        return replace(
            character,
            traits=tuple(each for each in character.traits if label_of(each) != label),
            weapons=tuple(each for each in character.weapons if label_of(each) != label),
            armour=tuple(each for each in character.armour if label_of(each) != label),
        )

    def _edited(self, character: Character, each: Incoming, edits: list[Edit]) -> Character:
        for edit in sorted(edits, key=lambda edit: _TURNS.get(_prefix(edit.key), 0)):
            try:
                character = self._applied(character, edit)
            except Refusal as refusal:
                raise Refusal(f"{each.place}, {edit.field}: {refusal}") from refusal
        for kind, items in each.lists.items():
            if sum(len(name) for name, _ in items) > values.LONGEST_TEXT:
                limit = f"at most {values.LONGEST_TEXT:,} characters"
                raise Refusal(f"{each.place}, {kind}: a list can have {limit}.")
            character = with_items(character, kind, items)
        return character

    def _applied(self, character: Character, edit: Edit) -> Character:
        value = edit.value
        if edit.key not in _OPEN_KEYS or len(value) > values.LONGEST_TEXT:
            # In a file, a sign does not mean a change to the present value.
            if value.startswith(("+", "-", "−")) and edit.key.startswith(("attribute:", "skill:")):
                value = value[1:] if value[0] == "+" else f"minus {value[1:]}"
            return self.editor.apply(character, edit.key, value)
        for item in values.items(value) if edit.key in ("weapon", "armour") else [value]:
            try:
                character = self.editor.apply(character, edit.key, item)
            except Refusal:
                line = f"{edit.field}: {' '.join(clean(item).split())}"
                self.odd.append(f"{character.name}'s {line[:60]}")
                if line not in character.notes.splitlines():
                    character = self.editor.apply(character, "notes", f"{character.notes}\n{line}")
        return character


def _prefix(key: str) -> str:
    return key.partition(":")[0]


def _holdings(character: Character) -> Iterator[str]:
    yield from map(label_of, character.traits)
    yield from map(label_of, character.weapons)
    yield from map(label_of, character.armour)
    yield from (f"skill:{name}" for name in character.skills)
    yield from (text for text in _TEXTS if getattr(character, text))


def _given(character: Character, each: Incoming) -> list[str]:
    return [label for label in _holdings(character) if _prefix(label) in each.covers]


def _remembering(character: Character, each: Incoming, given: list[str]) -> Character:
    earlier = character.imported.get(each.source, ())
    labels = sorted([*given, *(label for label in earlier if _prefix(label) not in each.covers)])
    if not labels and not earlier and "skill" not in each.covers:
        return character
    return replace(character, imported={**character.imported, each.source: tuple(labels)})
