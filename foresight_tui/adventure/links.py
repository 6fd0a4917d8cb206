"""Which page a link, a typed name or a character means."""

import posixpath
import re
from collections.abc import Iterator

from foresight_tui.adventure.blocks import Link
from foresight_tui.adventure.folder import Folder, key_of, without_ending
from foresight_tui.adventure.notebook import Notebook, Place
from foresight_tui.campaign.character import Character
from foresight_tui.campaign.roster import Roster, name_word
from foresight_tui.campaign.state import Campaign
from foresight_tui.errors import Refusal
from foresight_tui.text import choose, fold, has_word, listing, quote, word_starts

MOST_TITLES = 2000  # each means reading a file
_NO_NAMES = ("The", "An", "Of", "And", "In", "On", "At", "To")
_TITLE = re.compile(r"^# (.*)", re.MULTILINE)


def linked_page(folder: Folder, here: str, link: Link) -> str | None:
    """As in Obsidian, a name is looked for beside this page, from the top, and then anywhere."""
    if not link.page:
        return here
    name = without_ending(link.page.replace("\\", "/"))
    beside = posixpath.normpath(posixpath.join(posixpath.dirname(here), name))
    namesakes = folder.by_stem.get(key_of(posixpath.basename(name)), [])
    for path in (beside, name.lstrip("/")):
        if path in folder.rows:
            return path
        if found := next((each for each in namesakes if key_of(each) == key_of(path)), None):
            return found
    if name.startswith("/"):
        return None
    ending_so = (each for each in namesakes if key_of(each).endswith(f"/{key_of(name)}"))
    return min(ending_so, key=lambda each: each.count("/"), default=None)


def linked_place(notebook: Notebook, here: str, link: Link) -> Place | None:
    """A heading that is not there is no reason to stay off its page."""
    if (name := linked_page(notebook.folder, here, link)) is None:
        return None
    return Place(name, (link.heading and notebook.page(name).line_of(link.heading)) or 0)


def named_place(notebook: Notebook, campaign: Campaign, typed: str) -> Place:
    """A page's name, with perhaps a heading after a #. It may be in quotes or [[brackets]]."""
    if typed in notebook.folder.rows:
        return Place(typed)
    if typed[:1] + typed[-1:] in ('""', "“”", "''"):
        typed = typed[1:-1]
    typed = typed.removeprefix("[[").removesuffix("]]").partition("|")[0].strip()
    if key_of(posixpath.basename(without_ending(typed))) in notebook.folder.by_stem:
        name, heading = typed, ""
    else:
        name, _, heading = (part.strip(' "“”') for part in typed.partition("#"))
    here = notebook.place
    name = _named_page(notebook, campaign, name) if name or not here else here.page
    if not heading:
        return Place(name)
    page = notebook.page(name)
    if (line := page.line_of(heading)) is None:
        lines = {page.blocks[n].text: page.blocks[n].line for n in reversed(page.headings)}
        line = lines[choose(heading, reversed(lines), "heading")]
    return Place(name, line)


def _named_page(notebook: Notebook, campaign: Campaign, typed: str) -> str:
    """By its path, its whole name, whose page it is, the start of a word, or else its title."""
    folder, name = notebook.folder, without_ending(typed).removeprefix("./")
    if name in folder.rows:
        return name
    wanted = key_of(name)
    namesakes = folder.by_stem.get(key_of(posixpath.basename(name)), [])
    found = [each for each in namesakes if key_of(each) == wanted]
    found = found or [each for each in namesakes if key_of(each).endswith(f"/{wanted}")]
    if not found and (who := campaign.roster.ids.get(wanted)):
        found = list(filter(None, [page_of(folder, campaign, campaign.characters[who])]))
    for needle in (f" {wanted} ", f" {wanted}"):
        stems = (s for s in folder.by_stem if wanted and wanted in s and needle in word_starts(s))
        found = found or [each for stem in stems for each in folder.by_stem[stem]]
    found = found or [
        each for each in folder.names[:MOST_TITLES] if _is_titled(folder, each, wanted)
    ]
    if len(found) > 1:
        raise Refusal(f"{quote(typed)} could be {listing(found, 'or')}.")
    return found[0] if found else choose(name, folder.names, "page")


def _is_titled(folder: Folder, name: str, wanted: str) -> bool:
    try:
        title = _TITLE.search(folder.text(name), 0, 4000)
    except Refusal:
        return False
    return bool(title and wanted and f" {wanted}" in word_starts(key_of(title[1])))


def character_called(campaign: Campaign, name: str) -> int | None:
    """The one character of whose name these are whole words."""
    if who := campaign.roster.ids.get(fold(name)):
        return who
    found = campaign.roster.matching(name)
    if len(found) != 1:
        return None
    is_whole = has_word(campaign.characters[found[0]].name, fold(name))
    return found[0] if is_whole else None


def linked_character(campaign: Campaign, link: Link) -> int | None:
    """A link to one of their page's headings is to the page, and not to them."""
    name = posixpath.basename(without_ending(link.page))
    return character_called(campaign, name) if name and not link.heading else None


def names_in(roster: Roster, text: str) -> Iterator[tuple[str, int]]:
    """The text in runs, each with the one character whom it names, or with 0."""
    runs: list[tuple[int, int, int]] = []
    for word in name_word().finditer(text):
        if word[0][0].islower() or len(owners := roster.with_word(fold(word[0]))) != 1:
            continue
        if runs and runs[-1][2] == owners[0] and text[runs[-1][1] : word.start()] in ("", " ", "-"):
            runs[-1] = (runs[-1][0], word.end(), owners[0])
        else:
            runs.append((*word.span(), owners[0]))
    done = 0
    for start, end, who in runs:
        if end - start > 1 and not text[start:end].isdigit() and text[start:end] not in _NO_NAMES:
            yield from ((text[done:start], 0), (text[start:end], who))
            done = end
    yield text[done:], 0


def page_of(folder: Folder, campaign: Campaign, character: Character) -> str | None:
    """One with their name, or with words of it that nobody else has, or else their template's."""
    words = fold(character.name).split()
    for length in range(len(words), 0, -1):
        for start in range(len(words) - length + 1):
            part = " ".join(words[start : start + length])
            if part in folder.by_stem and character_called(campaign, part) == character.id:
                return folder.by_stem[part][0]
    return next(iter(folder.by_stem.get(fold(character.template), ())), None)
