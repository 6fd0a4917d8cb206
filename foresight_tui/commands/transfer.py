"""Importing and exporting characters."""

import glob
import os
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from foresight_tui.campaign.abilities import ability_of
from foresight_tui.campaign.character import Character
from foresight_tui.campaign.editing import CONDITION_KEYS, Editor
from foresight_tui.campaign.sheet import differences
from foresight_tui.commands.characters import save_sheet
from foresight_tui.commands.core.desk import Desk
from foresight_tui.commands.core.naming import take_characters
from foresight_tui.commands.core.play import Play, Reply
from foresight_tui.commands.core.registry import Key, command
from foresight_tui.commands.core.words import Words
from foresight_tui.errors import Refusal
from foresight_tui.storage.files import explained, write_atomically
from foresight_tui.text import clean, clean_name, count, fold, listing, quote

if TYPE_CHECKING:
    from foresight_tui.exchange.incoming import Incoming

MOST_CHANGES_LISTED = 50


def _paths(words: Words) -> list[Path]:
    """A name with spaces needs no quotes when it is the only one."""
    if not words.raw:
        raise Refusal("Import which file? It can be CSV or JSON.")
    typed = (
        [words.raw]
        if os.path.exists(os.path.expanduser(words.raw))
        else [
            word.text if word.kind == "word" else f"{word.key}={word.text}" for word in words.left
        ]
    )
    paths: list[Path] = []
    for name in map(os.path.expanduser, dict.fromkeys(typed)):
        if os.path.isdir(name):
            found = [
                p
                for p in glob.glob(f"{glob.escape(name)}/*")
                if p.lower().endswith((".csv", ".json"))
            ]
        else:
            found = [] if os.path.exists(name) else glob.glob(name)
        paths += map(Path, sorted(found) or [name])
    return list(dict.fromkeys(paths))


@command(
    "import FILE …",
    "Bring in characters from CSV or JSON files: all or nothing, and one undo.",
    "export cast.csv replace",
    "import cast.csv",
    keys=(Key("i", "import", "characters"),),
    scope="desk",
)
def import_files(desk: Desk, words: Words) -> Reply:
    from foresight_tui.exchange.incoming import MOST_ROWS
    from foresight_tui.exchange.reading import read_file

    desk.store.refresh()
    editor = Editor(desk.campaign)
    incoming: list[Incoming] = []
    remarks: list[str] = []
    for path in _paths(words):
        with explained(f"read {clean(str(path))}"):
            reading = read_file(path, editor)
        incoming += reading.characters
        remarks += reading.remarks
        if len(incoming) > MOST_ROWS:
            raise Refusal(f"An import can have at most {MOST_ROWS:,} characters.")
    return desk.act(lambda play: _bring_in(play, incoming, remarks))


def _bring_in(play: Play, incoming: list["Incoming"], remarks: list[str]) -> None:
    editor, known = Editor(play), play.roster.ids
    places: dict[str, str] = {}
    changes: list[str] = []
    names, new = [], 0
    for each in incoming:
        try:
            name = clean_name(each.name)
        except Refusal as refusal:
            raise Refusal(f"{each.place}, name: {refusal}") from refusal
        if (first := places.setdefault(fold(name), each.place)) is not each.place:
            raise Refusal(f"{each.place}, name: {name} is also in {first}. Rename one of them.")
        old = play.characters.get(known.get(fold(name), 0))
        character = _built(
            editor, each, old or Character(play.new_id(), name, each.kind), bool(old)
        )
        names.append(character.name)
        play.reply.focus = play.reply.focus or character.id
        new += old is None
        if old and old != character:
            listed = len(changes) < MOST_CHANGES_LISTED
            changes.append(f"{name}: {', '.join(differences(play, old, character))}." * listed)
        save_sheet(play, character)
    same = len(names) - new - len(changes)
    tally = [
        f"{n} {word}"
        for n, word in ((new, "new"), (len(changes), "changed"), (same, "unchanged"))
        if n
    ]
    text = f"Imported {listing(names) or 'nobody'}: {listing(tally) or 'the file lists no one'}."
    if new or changes:
        play.log(text)
    else:
        play.say(text)
    play.say(*changes, *remarks)
    play.data["names"] = names


def _built(editor: Editor, each: "Incoming", character: Character, again: bool) -> Character:
    """Someone imported again keeps the condition that play has left them in."""
    if each.whole:
        if again:
            return replace(character.with_sheet_of(each.whole), notes=each.whole.notes)
        return replace(each.whole, id=character.id, name=character.name)
    # Fatigue points depend on the skill, so condition goes last.
    for edit in sorted(each.edits, key=lambda edit: edit.key == "fatigue"):
        if again and edit.key.partition(":")[0] in CONDITION_KEYS:
            continue
        try:
            value = edit.value
            if again and _same_score(editor, character, edit.key, value):
                continue
            if edit.key.startswith(("attribute:", "skill:")) and value[0] in "+-−":
                value = value[1:] if value[0] == "+" else f"minus {value[1:]}"
            character = editor.apply(character, edit.key, value)
        except Refusal as refusal:
            raise Refusal(f"{each.place}, {edit.field}: {refusal}") from refusal
    return character


def _same_score(editor: Editor, character: Character, key: str, value: str) -> bool:
    """A Score that a level already gives must not cut the skill loose from its formula."""
    name = key.removeprefix("skill:")
    if name not in character.skills or character.skills[name].score is not None:
        return False
    ability = ability_of(editor.campaign, character, name)
    return value in (str(ability.score), f"{ability.score}x{ability.bef}")


def write_file(desk: Desk, name: str, text: str, may_replace: bool) -> Path:
    path = Path(os.path.realpath(os.path.expanduser(name)))
    if path.is_relative_to(os.path.realpath(desk.saves.folder)) and (
        path.parent != Path(os.path.realpath(desk.saves.folder)) or path.name.startswith(".")
    ):
        raise Refusal(f"{quote(name)} is among the campaigns' own files. Pick another place.")
    with explained(f"write {quote(name)}"):
        if path.exists() and not path.is_file():
            raise Refusal(f"{quote(name)} is not a file that can be replaced.")
        if path.exists() and not may_replace:
            raise Refusal(f"{quote(name)} exists. Add `replace` to write over it.")
        write_atomically(path, text.encode())
    return path


@command(
    "export FILE [WHO … | party] [replace]",
    "Write characters to a .csv, .json or .md file. With no names, it is everyone.",
    "export party.md party replace",
    scope="desk",
    keywords=("party", "replace"),
)
def export(desk: Desk, words: Words) -> Reply:
    from foresight_tui.exchange.markdown import write_sheets
    from foresight_tui.exchange.own_json import write_our_own
    from foresight_tui.exchange.roster_csv import write_roster

    writers = {".csv": write_roster, ".json": write_our_own, ".md": write_sheets}
    desk.store.refresh()
    campaign, may_replace = desk.campaign, bool(words.flag("replace"))
    files = words.take(lambda word: word.text.lower().endswith(tuple(writers)))
    if len(files) != 1:
        raise Refusal("Name one file to export to, ending in .csv, .json or .md.")
    everyone = take_characters(campaign, words)
    words.finish("After the file come characters' names.")
    everyone = everyone or [campaign.characters[row.id] for row in campaign.roster.rows]
    suffix = "." + files[0].text.lower().rpartition(".")[2]
    # The mark tells a spreadsheet that this is UTF-8.
    text = "\ufeff" * (suffix == ".csv") + writers[suffix](campaign, everyone)
    path = write_file(desk, files[0].text, text, may_replace)
    return Reply(f"Wrote {count(len(everyone), 'character')} to {path}.", {"file": str(path)})
