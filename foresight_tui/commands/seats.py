"""The GM's side of the players' seats."""

import re

from msgspec.structs import replace

from foresight_tui.campaign.character import Character
from foresight_tui.campaign.state import Campaign
from foresight_tui.commands.desk import Desk
from foresight_tui.commands.parsing.attempts import take_roller, take_several_rollers
from foresight_tui.commands.parsing.efforts import OPTIONS, is_pair, take_effort
from foresight_tui.commands.parsing.names import need_characters, take_several
from foresight_tui.commands.parsing.saved_tasks import expand_saved
from foresight_tui.commands.parsing.terms import TASK_KEYWORDS, TASK_OPTIONS
from foresight_tui.commands.play import Play
from foresight_tui.commands.registry import command
from foresight_tui.commands.tasks import revise_task
from foresight_tui.commands.words import Word, Words, plain_words
from foresight_tui.errors import Refusal
from foresight_tui.game.decisive.rolls import RollFactors
from foresight_tui.game.seats import Askable, AskFor, StopAsking, Whisper, asked_of, roller_in
from foresight_tui.game.tasks import RollTask
from foresight_tui.rules.ruleset import Feature
from foresight_tui.storage.seats import Seats
from foresight_tui.text import fold, listing, quote
from foresight_tui.wording.reply import Reply
from foresight_tui.wording.seats import awaited

_SUMMARY = "Leave a roll to each player's seat. With `secret`, they see only their own die."


@command(
    "ask WHO … ABILITY [MODIFIERS] [secret]",
    _SUMMARY,
    "ask ines search -1",
    "ask party stealth",
    needs=Feature.QUALITY,
    syntax="roll",
    options=(*TASK_OPTIONS, "as", "push"),
    keywords=(*TASK_KEYWORDS, "party"),
    previews=True,
)
def ask_for_task(play: Play, words: Words) -> None:
    expand_saved(play, words)
    lines = _line_for_each(take_several_rollers(play.campaign, words), words)
    _ask(play, [revise_task(play, line, RollTask(take_roller(play, line))) for line in lines])


@command(
    "ask WHO … ATTRIBUTE/SKILL [diff=N] … [secret]",
    _SUMMARY,
    "ask party wits/notice diff=3",
    needs=Feature.FACTORS,
    syntax="roll",
    options=OPTIONS,
    keywords=("party", "adv", "dis", "secret"),
    previews=True,
)
def ask_for_factors(play: Play, words: Words) -> None:
    expand_saved(play, words)
    everyone = take_several(play.campaign, words, lambda _, rest: rest and is_pair(rest.left[0]))
    lines = _line_for_each(everyone, words)
    rolls: list[Askable] = [
        RollFactors((take_effort(play, line, play.selected),)) for line in lines
    ]
    _ask(play, rolls, dice_left=any(lines))


def _line_for_each(everyone: list[Character], words: Words) -> list[Words]:
    rest = words.take(lambda word: True)
    return [Words([Word("word", each.name, '"'), *rest]) for each in everyone] or [Words(rest)]


def _ask(play: Play, rolls: list[Askable], dice_left: bool = False) -> None:
    if dice_left or any(play.typed.values()):
        raise Refusal("The die is theirs to throw. With the die in hand, use `task`.")
    for roller in (play.campaign.characters.get(roller_in(roll)) for roll in rolls):
        if not roller or roller.kind != "pc":
            raise Refusal("Only a PC has a player to ask. `task` rolls for anyone else.")
    play.do(AskFor(tuple(replace(roll, purpose=play.purpose) for roll in rolls)))


@command("unask [WHO …]", "Stop waiting for the rolls that were asked of these, or of everyone.")
def unask(play: Play, words: Words) -> None:
    named = [each.id for each in need_characters(play.campaign, words)] if words else [0]
    if not (asks := [ask.id for who in named for ask in asked_of(play.campaign, who)]):
        raise Refusal("No roll has been asked of them.")
    play.do(StopAsking(tuple(asks)))


# A name that cannot be the start of what is said: `whisper amy bo the door is open`.
_ONE_MORE = r"and (\w+)|([a-z]+) (?i:the|you|your|there|it|he|she|they|someone) "


@command(
    "whisper WHO TEXT",
    "Tell one player something that the others do not get. For several, write amy,bo.",
    "whisper ines You have seen that face before.",
    syntax="text",
    previews=True,
)
def whisper(play: Play, words: Words) -> None:
    who, text = _hearers(play.campaign, words.raw)
    goes_on = words.raw.removesuffix(text).rstrip().endswith(",")
    roster, more = play.campaign.roster, re.match(r"(\w+) " if goes_on else _ONE_MORE, text)
    if more and any(row.id in roster.with_word(fold(more[1] or more[2])) for row in roster.pcs):
        raise Refusal("To whisper to several, join their names with commas alone: amy,bo")
    if not text:
        raise Refusal("Whisper what? Type a PC's name, and then some text.")
    play.do(Whisper(tuple(each.id for each in who), text))


def _hearers(campaign: Campaign, line: str) -> tuple[list[Character], str]:
    """A whole name, or else the first word alone: what follows may well start with a name."""
    pcs = [campaign.characters[row.id] for row in campaign.roster.pcs]
    for pc in sorted(pcs, key=lambda each: -len(each.name)):
        for name in (pc.name, f'"{pc.name}"'):
            if fold(line[: len(name)]) == fold(name) and not line[len(name) :][:1].strip():
                return [pc], line[len(name) :].strip()
    first, _, text = line.partition(" ")
    who = need_characters(campaign, Words(plain_words(first.rstrip(":,")))) if first else []
    if npcs := [each.name for each in who if each.kind != "pc"]:
        raise Refusal(f"Only a PC has a player to whisper to, and {quote(npcs[0])} is not one.")
    return who, text.strip()


@command("seats", "List who is in their seat, and which rolls are awaited.", "seats", scope="desk")
def seats(desk: Desk, words: Words) -> Reply:
    words.finish("`seats` takes no words.")
    desk.store.refresh()
    campaign = desk.campaign
    present = (campaign.characters.get(who) for who in Seats(desk.store.folder).seated())
    seated, wanted = sorted(each.name for each in present if each), awaited(campaign)
    lines = [
        f"Seated: {listing(seated, most=20)}."
        if seated
        else "Nobody is seated. `foresight invite` gives a player a seat.",
        *(f"Awaited from {name}: {listing(rolls)}." for name, rolls in wanted.items()),
    ]
    return Reply("\n".join(lines), {"seated": seated, "awaited": list(wanted)})
