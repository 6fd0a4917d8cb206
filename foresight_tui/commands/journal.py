"""Notes, what the players are told, and reading the log back."""

from collections.abc import Iterable

from foresight_tui.campaign.entry import Entry
from foresight_tui.campaign.values import whole
from foresight_tui.commands.desk import Desk, Work
from foresight_tui.commands.parsing.names import need_characters
from foresight_tui.commands.play import Play
from foresight_tui.commands.registry import Key, command
from foresight_tui.commands.words import Word, Words
from foresight_tui.errors import Refusal
from foresight_tui.game.journal import Note, ShareNumbers, ShareRoll, Tell
from foresight_tui.rules.durations import moment
from foresight_tui.storage.exports import write_file
from foresight_tui.storage.gaps import is_gap
from foresight_tui.text import mentioning, quote
from foresight_tui.wording.reply import Reply
lazy from foresight_tui.wording.recaps import Recap, Story

RECENT = 20
_AUDIENCES = ("players", "story", "gm")


@command(
    "note TEXT",
    "Write a note that only the GM sees.",
    "note the porter is lying",
    keys=(Key("m", "note"),),
    syntax="text",
    found_by="clue memo journal",
)
def note(play: Play, words: Words) -> None:
    if not words.raw:
        raise Refusal("Note what? Type some text.")
    play.do(Note(words.raw))


@command(
    "tell TEXT",
    "Tell the players something, on their screen and in their recaps. A name that they do not "
    'know is sent as its alias, unless it is in "quotes".',
    "tell A bell rings.",
    keys=(Key("M", "tell"),),
    syntax="text",
    previews=True,
    found_by="narrate announce handout",
)
def tell(play: Play, words: Words) -> None:
    if not words.raw:
        raise Refusal("Tell them what? Type some text.")
    play.do(Tell(words.raw))


@command(
    "share [WHO …] [off]",
    "Let the players see an NPC's numbers from now on, or what secret rolls have done to a PC. "
    "Alone, it shows them the last roll in full.",
    "share harbourmaster",
    scope="desk",
    keywords=("off",),
)
def share(desk: Desk, words: Words) -> Reply:
    return desk.act(lambda play: play.do(_sharing(desk, words)))


def _sharing(desk: Desk, words: Words) -> ShareNumbers | ShareRoll:
    if words:
        shared = not words.flag("off")
        who = tuple(each.id for each in need_characters(desk.campaign, words))
        words.finish("After `share` come names, and perhaps `off`.")
        return ShareNumbers(who, shared)
    desk.check_shown()
    try:
        return ShareRoll((shown := desk.last_rolled()).id, shown.roller)
    except Refusal as refusal:
        raise Refusal("There is no recent roll to share.") from refusal


def labelled(entry: Entry) -> str:
    return {"note": "Note: ", "tell": "Told: "}.get(entry.kind, "") + entry.text


def containing(entries: Iterable[Entry], query: str) -> list[Entry]:
    """Entries that hold every word, whatever their case and accents, and gaps that might have."""
    wanted = mentioning(query)
    return [entry for entry in entries if wanted(entry.text) or is_gap(entry)]


@command(
    "log [all | N | TEXT]",
    "List the latest entries, all of them, or those that hold some text.",
    "log 5",
    scope="desk",
    syntax="text",
    found_by="history journal",
)
def log(desk: Desk, words: Words) -> Work:
    desk.store.refresh()
    query = words.raw or str(RECENT)
    found: list[Entry] = []
    if query.isascii() and query.isdigit():
        found = _latest(desk, whole("The number of entries", query, 1, 10**9))
    else:
        for entries, progress in desk.store.pages():
            found += entries if query.lower() == "all" else containing(entries, query.strip('"'))
            if progress < 1:
                yield progress
    listed = [
        {
            "id": entry.id,
            "text": entry.text,
            "time": moment(entry.clock),
            "public": bool(entry.public),
        }
        for entry in found
        if not is_gap(entry)
    ]
    text = "\n".join(map(_log_line, found))
    return Reply(
        text or "There is nothing like that in the log.",
        {"entries": listed, "gaps": [entry.text for entry in found if is_gap(entry)]},
        title=f"Log · {len(listed):,} found",
    )


def _log_line(entry: Entry) -> str:
    """A roll has its id, for `amend`."""
    line = f"{moment(entry.clock)}  {labelled(entry)}"
    return f"{line}  (entry={entry.id})" if entry.rolled else line


def _latest(desk: Desk, number: int) -> list[Entry]:
    found = list(desk.campaign.all(Entry).values())
    for name in reversed(desk.store.sealed):
        if len(found) < number:
            found[:0] = desk.store.page(name)
    return found[-number:]


@command(
    "recap players | story | gm [session] [N] [FILE.md] [replace]",
    "Write the campaign, or one game session, as Markdown: all that the players saw, their story "
    "with no dice, or everything.",
    "recap players",
    "recap story",
    "recap gm session",
    scope="desk",
    keywords=("players", "story", "gm", "session", "replace"),
    found_by="summary story",
)
def recap(desk: Desk, words: Words) -> Work:
    desk.store.refresh()
    audience = words.word().lower()
    if audience not in _AUDIENCES or words.flag(*_AUDIENCES):
        raise Refusal("A recap for whom? Say `recap players`, `recap story` or `recap gm`.")
    session = _take_session(words, desk.campaign.scene.session)
    file, may_replace = _take_file(words)
    title = desk.store.folder.name + (f", session {session}" if session else "")
    document = Story(title) if audience == "story" else Recap(title, for_gm=audience == "gm")
    for entries, progress in desk.store.pages(session):
        document.extend(entries)
        if progress < 1:
            yield progress
    text = document.text(desk.campaign if session in (None, desk.campaign.scene.session) else None)
    if not file:
        return Reply(text, title="Recap")
    path = write_file(desk.saves, file, text, may_replace)
    return Reply(text, {"file": str(path)}, brief=f"Wrote the recap to {path}.")


def _take_session(words: Words, latest: int) -> int | None:
    said, numbers = words.flag("session"), words.take(lambda word: word.keyword.isdigit())
    if not numbers:
        return latest if said else None
    if len(numbers) > 1:
        raise Refusal("A recap covers one session, or the whole campaign.")
    if not latest and numbers[0].text != "0":
        raise Refusal("No session has started yet. With no number, a recap covers everything.")
    return whole("The session", numbers[0].text, min(1, latest), latest)


def _take_file(words: Words) -> tuple[str, bool]:
    """Its name, if there is one, and whether it may replace another."""
    may_replace, files = bool(words.flag("replace")), words.take(_names_a_file)
    words.finish("A file's name ends in .md or has a slash, and needs quotes if it has spaces.")
    if len(files) > 1:
        raise Refusal("Name one file for the recap, in quotes if it has spaces.")
    if may_replace and not files:
        raise Refusal("Replace which file? Its name ends in .md or has a slash.")
    file = files[0].text if files else ""
    if file.endswith("/"):
        raise Refusal(f"{quote(file)} is a folder. Add a name for the file.")
    return file, may_replace


def _names_a_file(word: Word) -> bool:
    return word.kind == "word" and (word.text.lower().endswith(".md") or "/" in word.text)
