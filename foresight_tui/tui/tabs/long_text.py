"""A character's notes and other long text, written in the GM's own editor."""

import os
import tempfile
from pathlib import Path

lazy from ftfy import guess_bytes

from foresight_tui.campaign.character import Character
from foresight_tui.errors import Refusal
from foresight_tui.game.characters import Edit
from foresight_tui.text import clean_lines
from foresight_tui.tui.editor import Editing, editor_command
from foresight_tui.tui.tabs.tab import Host

LONG_TEXTS = ("notes", "about", "background")


def open_in_editor(board: Host, character: Character, key: str) -> None:
    """What is saved there becomes one change, which undoes. If it is refused, the file is kept."""
    editor_command(key)  # refuse before there is a file to clear away
    before: str = getattr(character, key)
    try:
        handle, name = tempfile.mkstemp(".md", f"foresight-{key}-")
        with os.fdopen(handle, "w", encoding="utf-8") as file:
            file.write(f"{before}\n" if before else "")
    except OSError as error:
        raise Refusal(
            f"There is nowhere to put a file for the editor: {error.strerror}."
        ) from error

    def take_back(status: int) -> None:
        try:
            text = clean_lines(guess_bytes(Path(name).read_bytes())[0])
            if text == before:
                board.say(f"Nothing changed in {character.name}'s {key}.", "muted")
            elif status:
                raise Refusal(f"The editor ended with status {status}, so nothing changed.")
            else:
                board.show(board.desk.act(lambda play: play.do(Edit(character.id, ((key, text),)))))
            os.unlink(name)
        except (OSError, UnicodeError) as error:
            board.say(f"The editor's file, {name}, cannot be read: {error}", "bad")
        except Refusal as refusal:
            board.say(f"{refusal} Your text is in {name}", "bad")

    board.editing = Editing(editor_command(name), take_back)
