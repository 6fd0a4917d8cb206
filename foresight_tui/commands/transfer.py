"""Importing and exporting characters."""

from msgspec.structs import replace

from foresight_tui.campaign.character import Character
from foresight_tui.campaign.editing import Editor
from foresight_tui.campaign.sheet import differences
from foresight_tui.commands.desk import Desk
from foresight_tui.commands.parsing.names import take_characters
from foresight_tui.commands.play import Play
from foresight_tui.commands.registry import Key, command
from foresight_tui.commands.words import Words, plain_words
from foresight_tui.errors import Refusal
from foresight_tui.game.characters import BringIn
from foresight_tui.storage.exports import write_file
from foresight_tui.storage.files import explained
from foresight_tui.text import clean, clean_name, count, fold, listing
from foresight_tui.wording.reply import Reply
lazy from foresight_tui.exchange.incoming import MOST_ROWS, NoCharacters, Reading
lazy from foresight_tui.exchange.markdown import write_sheets
lazy from foresight_tui.exchange.own_json import write_our_own
lazy from foresight_tui.exchange.paths import files_meant
lazy from foresight_tui.exchange.reading import read_file
lazy from foresight_tui.exchange.roster_export import left_out, write_roster
lazy from foresight_tui.exchange.updating import Updater

MOST_CHANGES_LISTED = 50


@command(
    "import FILE …",
    "Bring in characters from CSV, .xlsx, .ods, Markdown or JSON: all or nothing, and one undo.",
    "export cast.csv replace",
    "import cast.csv",
    keys=(Key("i", "import", "characters"),),
    scope="desk",
    syntax="text",
    found_by="load spreadsheet excel",
)
def import_files(desk: Desk, words: Words) -> Reply:
    if not words.raw:
        raise Refusal("Import which file? It can be CSV, .xlsx, .ods, Markdown or JSON.")
    desk.store.refresh()
    editor, reading = Editor(desk.campaign), Reading()
    for path, named in files_meant(words.raw, lambda: _names(words.raw)).items():
        try:
            with explained(f"read {clean(str(path))}"):
                reading.extend(read_file(path, editor))
        except NoCharacters as refusal:
            if named:
                raise
            reading.remarks.append(str(refusal))
        if len(reading.characters) > MOST_ROWS:
            raise Refusal(f"An import can have at most {MOST_ROWS:,} characters.")
    if not reading.characters:
        raise Refusal(" ".join(reading.remarks[:3]) or "Import which file?")
    return desk.act(lambda play: _bring_in(play, reading))


def _names(line: str) -> list[str]:
    return [f"{word.key}={word.text}" if word.key else word.text for word in plain_words(line)]


def _bring_in(play: Play, reading: Reading) -> None:
    campaign = play.campaign
    updater, known = Updater(Editor(campaign)), campaign.roster.ids
    places: dict[str, str] = {}
    changed: list[tuple[Character, Character]] = []
    everyone = []
    for each in reading.characters:
        try:
            name = clean_name(each.name)
        except Refusal as refusal:
            raise Refusal(f"{each.place}, name: {refusal}") from refusal
        if (first := places.setdefault(fold(name), each.place)) is not each.place:
            raise Refusal(f"{each.place}, name: {name} is also in {first}. Rename one of them.")
        if old := campaign.characters.get(known.get(fold(name), 0)):
            character = updater.again(each, old)
            if replace(character, imported=old.imported) != old:
                changed.append((old, character))
        else:
            character = updater.new(each, campaign.blank(0, name, each.kind))
        everyone.append(character)
    unchanged = sum(1 for character in everyone if character.id) - len(changed)
    new = play.bring(BringIn(tuple(everyone), len(changed), unchanged))
    play.reply.focus = everyone[0].id or new[0].id
    for old, character in changed[:MOST_CHANGES_LISTED]:
        play.say(f"{old.name}: {', '.join(differences(campaign, old, character))}.")
    play.say(*reading.remarks)
    if updater.odd:
        play.say(f"Kept as text in the notes: {listing(updater.odd, most=MOST_CHANGES_LISTED)}.")


@command(
    "export FILE [WHO … | party] [replace]",
    "Write characters to a .csv, .json or .md file. With no names, it is everyone.",
    "export party.md party replace",
    scope="desk",
    keywords=("party", "replace"),
    found_by="print spreadsheet",
)
def export(desk: Desk, words: Words) -> Reply:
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
    text = writers[suffix](campaign, everyone)
    path = write_file(desk.saves, files[0].text, text, may_replace)
    lines = [f"Wrote {count(len(everyone), 'character')} to {path}."]
    in_csv = everyone if suffix == ".csv" else []
    if lost := [f"{who.name}'s {name}" for who in in_csv for name in left_out(campaign, who)]:
        lines.append(f"A CSV has no room for the numbers of {listing(lost)}. A .json keeps them.")
    return Reply("\n".join(lines), {"file": str(path)})
