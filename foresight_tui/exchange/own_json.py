"""Our own export of characters, which imports back whole."""

from collections.abc import Iterable, Iterator
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from foresight_tui.campaign.character import Character, FirstCharacter
from foresight_tui.campaign.format_1 import character_from_format_1
from foresight_tui.campaign.state import Campaign, variant
from foresight_tui.campaign.values import LARGEST, LONGEST_TEXT
from foresight_tui.errors import Refusal
from foresight_tui.exchange.incoming import MOST_ROWS, Incoming, Reading, too_many
from foresight_tui.rules.foresight.first.pulses import HANDLING
from foresight_tui.text import clean, clean_lines

FORMAT = "foresight-tui characters"
VERSION = 2
_TIMES = ("mends_at", "course", "stunned_until")
_NEVER_NEGATIVE = ("wounds", "worst", "gut_wounds", "fatigue_spent", "kudos", "score", "level")


class Export(Struct):
    format: str
    version: int
    rules: str
    clock: int
    characters: list[Any]


def write_our_own(campaign: Campaign, characters: Iterable[Character]) -> str:
    unlinked = [replace(each, id=0, follows=0) for each in characters]
    export = Export(FORMAT, VERSION, campaign.rules.id, campaign.scene.clock, unlinked)
    return msgspec.json.format(msgspec.json.encode(export, order="deterministic").decode()) + "\n"


def is_our_own(document: Any) -> bool:
    return isinstance(document, dict) and document.get("format") == FORMAT


def read_our_own(file: str, document: Any, campaign: Campaign) -> Reading:
    try:
        export = msgspec.convert(document, Export, strict=False)
    except msgspec.ValidationError as error:
        raise Refusal(f"{file}: {error}.") from error
    if export.version > VERSION:
        raise Refusal(f"{file} is from a newer version of ForeSight TUI.")
    if export.rules != campaign.rules.id:
        raise Refusal(f"{file} is for the {clean(export.rules)} rules, not {campaign.rules.id}.")
    if len(export.characters) > MOST_ROWS:
        raise too_many(file, MOST_ROWS, "characters")
    reading = Reading()
    for number, fields in enumerate(export.characters, 1):
        place = f"{file}, character {number}"
        try:
            fields = _checked(fields, "")
            if export.version < VERSION and isinstance(fields, dict):
                fields = character_from_format_1(fields, campaign.rules)
            character = msgspec.convert(fields, variant(campaign.rules, Character), strict=False)
        except (msgspec.ValidationError, Refusal, RecursionError) as error:
            raise Refusal(f"{place}: {clean(str(error)).replace('$.', '')}.") from error
        if problem := next(_problems(campaign, character), ""):
            raise Refusal(f"{place}: {problem}.")
        character = _retimed(character, campaign.scene.clock - export.clock)
        reading.characters.append(Incoming(place, character.name, whole=character))
    return reading


def _checked(value: Any, key: str) -> Any:
    if isinstance(value, dict):
        return {clean(name): _checked(item, name) for name, item in value.items()}
    if isinstance(value, list):
        return [_checked(item, key) for item in value]
    if isinstance(value, str) and len(value) > LONGEST_TEXT:
        raise Refusal(f"{clean(key)[:40]} has more than {LONGEST_TEXT:,} characters")
    if isinstance(value, str):
        return clean_lines(value) if key in ("notes", "about", "background") else clean(value)
    least = 0 if key in _NEVER_NEGATIVE else -LARGEST
    most = 2**53 if key in _TIMES else 100 * LARGEST
    if isinstance(value, int | float) and not least <= value <= most:
        raise Refusal(f"{clean(key)} is out of range")
    return value


def _problems(campaign: Campaign, character: Character) -> Iterator[str]:
    book = campaign.rules.book
    if character.scale < 1:
        yield "scale is less than 1"
    if not 0 <= character.wounds <= (book.track.death if book else 0):
        yield "wounds is out of range"
    for name, skill in character.skills.items():
        if skill.score is None and not (book and name in book.skills):
            yield f"skills.{name} has no formula, so it needs a score"
    for weapon in character.weapons if isinstance(character, FirstCharacter) else ():
        if not (HANDLING.fullmatch(weapon.draw) and HANDLING.fullmatch(weapon.reload)):
            yield f"{weapon.name}'s draw or reload is not like 1S or 2T"


def _retimed(character: Character, shift: int) -> Character:
    """What was due in a day there is due in a day here."""
    if isinstance(character, FirstCharacter) and character.stunned_until:
        character = replace(character, stunned_until=character.stunned_until + shift)
    return replace(
        character,
        follows=0,
        mends_at=character.mends_at and character.mends_at + shift,
        course=tuple((due + shift, change) for due, change in character.course),
    )
