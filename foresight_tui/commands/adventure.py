"""The GM's notes: choosing their folder, and reading, searching and playing its pages."""

import os
import time
from pathlib import Path

from foresight_tui.campaign.values import whole
from foresight_tui.commands.desk import Desk, Work
from foresight_tui.commands.play import Play
from foresight_tui.commands.registry import Key, command, revises
from foresight_tui.commands.words import Words, plain_words
from foresight_tui.errors import Refusal
from foresight_tui.game.adventure import RollOnTable, SetAdventure
from foresight_tui.text import clean, count, quote
from foresight_tui.wording.reply import Outlook, Reply
lazy from foresight_tui.adventure.blocks import Playable
lazy from foresight_tui.adventure.folder import Folder
lazy from foresight_tui.adventure.links import linked_page, named_place
lazy from foresight_tui.adventure.notebook import Notebook
lazy from foresight_tui.adventure.page import Page
lazy from foresight_tui.adventure.search import MOST_HITS, Search
lazy from foresight_tui.commands.playables import (
    lines_of,
    marks_on,
    notebook_of,
    outlook_of,
    play_it,
    type_faces,
)
lazy from foresight_tui.exchange.paths import names_meant
lazy from foresight_tui.wording.pages import page_text, playable_data


def _notebook(desk: Desk) -> Notebook:
    """As it is on disk now."""
    desk.store.refresh()
    notebook = notebook_of(desk)
    notebook.refresh()
    return notebook


@command(
    "adventure [FOLDER | none]",
    "Take the notes from a folder of Markdown, such as an Obsidian vault. With `none`, they are "
    "the campaign's own again.",
    "adventure",
    scope="desk",
    syntax="text",
    keywords=("none",),
    found_by="module scenario obsidian vault",
)
def adventure(desk: Desk, words: Words) -> Work:
    if words.raw:
        chosen = "" if words.raw.lower() == "none" else _folder_meant(words.raw)
        if chosen:
            yield from Folder(Path(chosen)).list_pages()
        desk.act(lambda play: _choose(play, chosen))
    notebook = _notebook(desk)
    names = notebook.folder.names
    text = f"The notes are in {clean(str(notebook.root))}: {count(len(names), 'page')}."
    data = {"folder": clean(str(notebook.root)), "pages": names}
    return Reply(text if names else notebook.no_pages, data, tab="notes")


def _choose(play: Play, folder: str) -> None:
    play.do(SetAdventure(folder))
    play.say(
        f"The notes are in {clean(folder)}." if folder else "The notes are the campaign's own."
    )


def _folder_meant(line: str) -> str:
    names = names_meant(line, lambda: [" ".join(word.text for word in plain_words(line))])
    path = os.path.abspath(" ".join(names))
    if not any(names) or not os.path.exists(path):
        raise Refusal(f"There is no folder {quote(clean(' '.join(names)))}.")
    if not os.path.isdir(path):
        raise Refusal(f"{quote(os.path.basename(path))} is a file. Give the folder that holds it.")
    if not os.access(path, os.R_OK | os.X_OK):
        raise Refusal(f"Could not read {quote(clean(path))}: Permission denied.")
    if path.encode(errors="replace").decode() != path:
        raise Refusal(f"The path of {quote(clean(path))} is not UTF-8, so it cannot be saved.")
    return path


def _page_names(desk: Desk) -> list[str]:
    return notebook_of(desk).folder.names


@command(
    "page [NAME[#HEADING]]",
    "Open a page of the notes, or read the open one. Nothing on it is run.",
    "page quill",
    scope="desk",
    syntax="text",
    choices=_page_names,
    keys=(Key("g", "go to", "notes"),),
)
def page(desk: Desk, words: Words) -> Work:
    notebook = _notebook(desk)
    place = notebook.place
    if words.raw and notebook.folder.names:
        place = named_place(notebook, desk.campaign, words.raw)
    if not place:
        raise Refusal(notebook.no_place)
    opened = notebook.page(place.page)
    notebook.go(place)
    if desk.asks:
        return Reply(f"Opened {opened.title}.", tab="notes")
    yield from opened.read_all()
    campaign, marks = desk.campaign, marks_on(desk.campaign, opened)
    linked = (linked_page(notebook.folder, opened.name, link) for link in opened.links)
    data = {
        "title": opened.title,
        "page": opened.name,
        "actions": [line for each in opened.playables for line in lines_of(campaign, each)],
        "playables": [playable_data(each, marks.get(each)) for each in opened.playables],
        "links": list(dict.fromkeys(filter(None, linked))),
    }
    return Reply(page_text(opened, marks), data)


@command(
    "pages [WORDS]",
    "List the pages of the notes, or the lines in them that hold every word.",
    "pages quill",
    scope="desk",
    syntax="text",
    found_by="clue search notes",
)
def pages(desk: Desk, words: Words) -> Work:
    notebook = _notebook(desk)
    names = notebook.folder.names
    if not names or not (query := words.raw.strip('"“” ')):
        text = "\n".join(names) or notebook.no_pages
        return Reply(text, {"pages": names}, title="Pages")
    search = Search(notebook.folder, notebook.index, query)
    while search.go_on():
        yield search.done
    hits = [{"page": hit.page, "line": hit.line + 1, "text": hit.text} for hit in search.hits]
    lines = [f"{h.page}:{h.line + 1}  {h.text}" if h.text else h.page for h in search.hits]
    lines = lines or ["There is nothing like that in the notes."]
    if len(hits) == MOST_HITS:
        lines.append(f"These are the first {MOST_HITS}. Add a word to narrow them.")
    return Reply("\n".join([*lines, *search.unread]), {"hits": hits}, title=f"Notes · {query}")


def _numbered(notebook: Notebook, text: str) -> tuple[Page, Playable, str]:
    """The open page, the playable that the text starts with, and the rest of the text."""
    if not (place := notebook.place):
        raise Refusal(notebook.no_place)
    opened = notebook.page(place.page).whole()
    if not opened.playables:
        raise Refusal(f"There is nothing to play on {quote(opened.title)}.")
    more = text.lstrip("0123456789")
    if not (number := text.removesuffix(more)):
        raise Refusal("Play which? `page` shows the number of each thing that can be played.")
    nth = whole("The number", number, 1, len(opened.playables))
    return opened, opened.playables[nth - 1], more.strip()


def _foresee(desk: Desk, text: str) -> Outlook | None:
    return outlook_of(desk, *_numbered(notebook_of(desk), text.strip()))


@command(
    "play N [CHANGES] [=DIE]",
    "Play the Nth thing on the open page: run a line or a block, tell a quote, tick a clue, or "
    "roll on a table.",
    "play 1",
    scope="desk",
    syntax="text",
    foresees=_foresee,
    keys=(Key("p", "play with", "notes", "{playable}", firm=True),),
)
def play_numbered(desk: Desk, words: Words) -> Reply:
    notebook = _notebook(desk)
    opened, playable, more = _numbered(notebook, words.raw)
    typing_for = time.monotonic() - desk.typing_since if desk.typing_since else 0
    if 0 <= notebook.folder.age(opened.name) < typing_for:
        raise Refusal("The page has changed since you began this line. Esc, and pick it again.")
    return play_it(desk, opened, playable, more)


@revises(RollOnTable, "play")
def revise_table(play: Play, words: Words, action: RollOnTable) -> RollOnTable:
    return type_faces(play, words.raw, action)
