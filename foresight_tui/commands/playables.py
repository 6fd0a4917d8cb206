"""Playing what is on a page. A note may be a stranger's, so its lines can only play the game."""

import re
from functools import lru_cache, partial

from foresight_tui.adventure.blocks import Playable
from foresight_tui.adventure.marks import Spots
from foresight_tui.adventure.notebook import OWN_FOLDER, Notebook
from foresight_tui.adventure.page import Page
from foresight_tui.campaign.adventure import Adventure
from foresight_tui.campaign.mark import Mark, Spot
from foresight_tui.campaign.state import Campaign
from foresight_tui.commands.comments import without_comment
from foresight_tui.commands.desk import LONGEST_LINE, Desk, perform
from foresight_tui.commands.play import Play
from foresight_tui.commands.purpose import split_purpose
from foresight_tui.commands.registry import Command, find
from foresight_tui.commands.words import Words, read_die, roll_words
from foresight_tui.errors import Refusal
from foresight_tui.game.adventure import RollOnTable, SetMark, Tick
from foresight_tui.game.journal import Tell
from foresight_tui.rules.ruleset import RuleSet
from foresight_tui.storage.store import Store
from foresight_tui.text import quote
from foresight_tui.wording.reply import Outlook, Reply

_SHORTHAND = re.compile(
    r"(?i)@(?:[-+0-9]\S*|day|noon|mid\w+)|(?!0)[-+(0-9*]{0,4}[dx×*/][0-9%f]{1,4}(?![0-9a-f])\S*"
)
_OPTIONAL = re.compile(r"\[.*\]")


def notebook_of(desk: Desk) -> Notebook:
    chosen = next((each.folder for each in desk.campaign.all(Adventure).values()), "")
    return _notebook(desk.store, chosen, desk.campaign.rules)


@lru_cache(maxsize=2)
def _notebook(store: Store, chosen: str, rules: RuleSet) -> Notebook:
    return Notebook(store.folder, store.folder / (chosen or OWN_FOLDER), partial(_checked, rules))


def _checked(rules: RuleSet, line: str) -> str:
    """A game command is handed only a draft of the campaign, so no other kind is let through."""
    line = " ".join(line.strip().removeprefix(":").split(None, 1))
    if len(line) > LONGEST_LINE:
        raise Refusal(f"A line can have at most {LONGEST_LINE:,} characters.")
    word = line.partition(" ")[0]
    command = _command_called(rules, word[:80])
    if isinstance(command, str):
        raise Refusal(command)
    if command.scope != "game":
        raise Refusal(f"A note can only play the game, so it cannot run `{command.name}`.")
    if command.name != word.lower() and command.name.startswith(word.lower()):
        raise Refusal(f"In a note, write {quote(word)} in full: `{command.name}`.")
    # Code that merely looks like ours: a commit's hash, a handle, or a command's name in passing.
    if not word.isalpha() and not _SHORTHAND.fullmatch(word):
        raise Refusal(f"{quote(word)} is not dice, a Score or a time.")
    if line.isalpha() and line.lower() == command.name and _OPTIONAL.sub("", command.usage).strip():
        raise Refusal(f"That needs more words. It goes: {command.form}")
    return line


@lru_cache(maxsize=4096)
def _command_called(rules: RuleSet, word: str) -> Command | str:
    try:
        return find(word, rules)[0]
    except Refusal as refusal:
        return str(refusal)


@lru_cache(maxsize=4)
def spots_of(page: Page) -> Spots:
    return Spots(page)


def marks_on(campaign: Campaign, page: Page) -> dict[Playable, Mark]:
    return spots_of(page).marked(campaign.all(Mark).values())


def lines_of(campaign: Campaign, playable: Playable) -> list[str]:
    return [without_comment(campaign, line).strip() for line in playable.lines]


def play_it(desk: Desk, page: Page, playable: Playable, more: str = "") -> Reply:
    """With its mark, it is one undo. `more` is a typed die, or other words for a line."""
    page.whole()

    def handler(play: Play) -> None:
        mark = marks_on(play.campaign, page).get(playable)
        done = playable.kind != "clue" or not playable.is_done(mark)
        _play(
            desk,
            play,
            playable,
            more,
            SetMark(spots_of(page).of(playable), mark.id if mark else 0, done),
        )

    return desk.act(handler)


def outlook_of(desk: Desk, page: Page, playable: Playable, more: str = "") -> Outlook | None:
    """A block has none, since its later lines turn on its earlier ones."""
    page.read_until(lambda: playable.text or playable.problem)
    if len(playable.lines) == 1:
        return desk.preview(_with_more(desk.campaign, lines_of(desk.campaign, playable)[0], more))
    if playable.lines or playable.kind == "clue":
        return None
    mark = SetMark(Spot(page.name, 0))
    play = desk.new_play(previewing=True)
    return desk.foresee(play, lambda play: _play(desk, play, playable, more, mark))


def _play(desk: Desk, play: Play, playable: Playable, more: str, mark: SetMark) -> None:
    if playable.problem:
        raise Refusal(playable.problem)
    if playable.table:
        play.do(type_faces(play, more, RollOnTable(playable.table, mark)))
    elif more and len(playable.lines) != 1:
        raise Refusal(f"{quote(more)} means nothing here. Only a line or a table takes more words.")
    elif playable.kind == "clue":
        play.do(Tick(playable.text[:LONGEST_LINE], mark))
    elif playable.kind == "quote":
        if len(playable.text) > LONGEST_LINE:
            raise Refusal(
                f"At most {LONGEST_LINE:,} characters can be told at once. Split the quote."
            )
        play.do(mark)
        play.do(Tell(playable.text, prose=True))
    else:
        play.do(mark)
        _run_lines(desk, play, playable.lines, more)


def _run_lines(desk: Desk, play: Play, lines: tuple[str, ...], more: str) -> None:
    for written in lines:
        play.selected = desk.selected or play.campaign.scene.last_roller
        play.typed, play.purpose, play.reply.tab = {}, "", ""
        try:
            line = _with_more(play.campaign, without_comment(play.campaign, written), more)
            perform(play, *find(line, play.campaign.rules))
        except Refusal as refusal:
            if len(lines) == 1:
                raise
            raise Refusal(f"Nothing was run, because of {quote(written)}: {refusal}") from refusal
    # Only a fight takes the GM away from the page.
    if play.reply.tab != "combat":
        play.reply.tab = ""
    if len(lines) > 1 or not play.reply.tab:
        play.reply.brief = ""


def _with_more(campaign: Campaign, line: str, more: str) -> str:
    if not more:
        return line
    command = find(line, campaign.rules)[0]
    if command.syntax != "roll" or not command.previews:
        return f"{line} {more}"
    (line, purpose), (more, other) = split_purpose(line), split_purpose(more)
    return f"{line} {more} for {other or purpose}" if other or purpose else f"{line} {more}"


def type_faces(play: Play, text: str, action: RollOnTable) -> RollOnTable:
    words, dice = Words(roll_words(text, ())), action.table.dice
    words.numbers_as_dice()
    typed = [
        f for word in words.take(lambda word: word.kind == "die") for f in word.text.split(",")
    ]
    words.finish("A table takes only its dice, such as =4.")
    if dice.digits and len(typed) == 1:
        typed = list(typed[0])
    if typed and len(typed) != dice.number:
        raise Refusal(
            f"Give a face for each die of {dice}, such as ={','.join('1' * dice.number)}."
        )
    play.typed["die"] = [read_die(face, dice.sides) for face in typed]
    return action


def clues_left(desk: Desk) -> tuple[str, list[str]]:
    """The open page's title, and its clues that have not been found."""
    notebook = notebook_of(desk)
    notebook.refresh()
    if not (place := notebook.place):
        return "", []
    page = notebook.page(place.page).whole()
    marks = marks_on(desk.campaign, page)
    clues = (each for each in page.playables if each.kind == "clue")
    return page.title, [clue.text for clue in clues if not clue.is_done(marks.get(clue))]
