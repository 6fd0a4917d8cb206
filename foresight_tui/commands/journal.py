"""Notes, what the players are told, and reading the log back."""

from collections.abc import Iterable

from foresight_tui.campaign.editing import Editor
from foresight_tui.campaign.entry import Entry
from foresight_tui.campaign.players import masking, public_lines
from foresight_tui.campaign.values import whole
from foresight_tui.commands.characters import log_changes
from foresight_tui.commands.core.desk import Desk, Work
from foresight_tui.commands.core.naming import need_character, need_characters
from foresight_tui.commands.core.play import Play, Reply
from foresight_tui.commands.core.registry import Key, command
from foresight_tui.commands.core.words import Word, Words
from foresight_tui.commands.transfer import write_file
from foresight_tui.errors import Refusal
from foresight_tui.rules.durations import moment
from foresight_tui.storage.gaps import is_gap
from foresight_tui.text import listing, mentioning, quote

RECENT = 20


@command(
    "note TEXT",
    "Write a note that only the GM sees.",
    "note the porter is lying",
    keys=(Key("m", "note"),),
    syntax="text",
)
def note(play: Play, words: Words) -> None:
    if not words.raw:
        raise Refusal("Note what? Type some text.")
    play.log(words.raw, kind="note", quiet=True)
    play.say(f"Noted: {words.raw}")


@command(
    "tell TEXT",
    "Tell the players something, on their screen and in their recap.",
    "tell A bell rings.",
    keys=(Key("M", "tell"),),
    syntax="text",
)
def tell(play: Play, words: Words) -> None:
    if not words.raw:
        raise Refusal("Tell them what? Type some text.")
    told = masking(play)(words.raw)
    play.log(words.raw, told, kind="tell", quiet=True)
    play.say(f"Told the players: {told}")


@command(
    "share [WHO …] [off]",
    "Let the players see an NPC's numbers from now on. Alone, it shows them the last roll in full.",
    "share harbourmaster",
    scope="desk",
    keywords=("off",),
)
def share(desk: Desk, words: Words) -> Reply:
    if words:
        return desk.act(lambda play: _share_numbers(play, words))
    return desk.act(lambda play: _share_roll(play, _last_thrown(desk)))


def _share_numbers(play: Play, words: Words) -> None:
    shared = not words.flag("off")
    names = [play.change(each, shared=shared).name for each in need_characters(play, words)]
    words.finish("After `share` come names, and perhaps `off`.")
    play.say(f"The players {'see' if shared else 'no longer see'} the numbers of {listing(names)}.")


def _last_thrown(desk: Desk) -> Entry:
    """The main roll of the last command that threw dice: never an older, perhaps secret, one."""
    thrown = [entry for entry in desk.campaign.all(Entry).values() if entry.roll or entry.dice]
    starts = [step.serial for step in desk.store.undo if thrown and step.serial < thrown[-1].id]
    if not starts:
        raise Refusal("There is no recent roll to share.")
    latest = [entry for entry in thrown if entry.id > starts[-1]]
    return next((entry for entry in latest if entry.main), latest[0])


def _share_roll(play: Play, entry: Entry) -> None:
    public = masking(play)(entry.in_full)
    play.change(entry, public=public)
    play.say(f"The players now see: {public}")


@command(
    "alias WHO NAME | none",
    "Give someone the name that the players know them by.",
    'alias harbourmaster "the man in the cap"',
)
def alias(play: Play, words: Words) -> None:
    # The last word is the alias's, even if it could also be read as more of the name.
    last = [words.left.pop()] if len(words.left) > 1 else []
    character = need_character(play, words)
    words.left += last
    if not words:
        raise Refusal(f"What do the players call {character.name}? `none` drops the alias.")
    log_changes(play, character, Editor(play).apply(character, "alias", words.rest()))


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
        {"text": entry.text, "time": moment(entry.clock), "public": bool(entry.public)}
        for entry in found
        if not is_gap(entry)
    ]
    text = "\n".join(f"{moment(entry.clock)}  {labelled(entry)}" for entry in found)
    return Reply(
        text or "There is nothing like that in the log.",
        {"entries": listed, "gaps": [entry.text for entry in found if is_gap(entry)]},
        title=f"Log · {len(listed):,} found",
    )


def _latest(desk: Desk, number: int) -> list[Entry]:
    found = list(desk.campaign.all(Entry).values())
    for name in reversed(desk.store.sealed):
        if len(found) < number:
            found[:0] = desk.store.page(name)
    return found[-number:]


@command(
    "recap players | gm [session] [N] [FILE.md] [replace]",
    "Write the campaign, or one game session, as Markdown: for the players, or with everything.",
    "recap players",
    "recap gm session",
    scope="desk",
    keywords=("players", "gm", "session", "replace"),
)
def recap(desk: Desk, words: Words) -> Work:
    from foresight_tui.exchange.markdown import Recap

    desk.store.refresh()
    audience = words.word().lower()
    if audience not in ("players", "gm") or words.flag("players", "gm"):
        raise Refusal("A recap for whom? Say `recap players` or `recap gm`.")
    session = _take_session(words, desk.campaign.scene.session)
    file, may_replace = _take_file(words)
    title = desk.store.folder.name + (f", session {session}" if session else "")
    document = Recap(f"{title} (GM only)" if audience == "gm" else title)
    mask = masking(desk.campaign)
    for entries, progress in desk.store.pages(session):
        document.extend(entries if audience == "gm" else public_lines(entries, mask))
        if progress < 1:
            yield progress
    if not file:
        return Reply(document.text, title="Recap")
    path = write_file(desk, file, document.text, may_replace)
    return Reply(document.text, {"file": str(path)}, brief=f"Wrote the recap to {path}.")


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
