"""The lines that a player may type."""

import re
from collections.abc import Callable

from foresight_tui.campaign.ask import Ask
from foresight_tui.campaign.owed import Owed
from foresight_tui.campaign.values import whole
from foresight_tui.commands.answers import answer_to, take_asked
from foresight_tui.commands.desk import perform, read_line
from foresight_tui.commands.parsing.efforts import name_faces
from foresight_tui.commands.parsing.names import longest_match, need_characters
from foresight_tui.commands.play import Play
from foresight_tui.commands.purpose import split_purpose
from foresight_tui.commands.registry import commands_for, find
from foresight_tui.commands.seat import Seat, pc_called
from foresight_tui.commands.seat_kudos import spend_at_seat
from foresight_tui.commands.words import Words, plain_words, spelled
from foresight_tui.errors import Refusal
from foresight_tui.game.answers import Answer
from foresight_tui.game.decisive.rolls import RollFactors
from foresight_tui.game.game import Action
from foresight_tui.game.seats import Whisper, asked_of, openly_owed_by, roll_of
from foresight_tui.rules.durations import moment
from foresight_tui.text import clean, listing, matching, mentioning, quote
from foresight_tui.wording.odds import odds_reply
from foresight_tui.wording.players_view import players_view
from foresight_tui.wording.reply import Outlook, Reply
from foresight_tui.wording.seat_replies import order_reply

LONGEST_LINE = 1000
RECENT, ALL = 20, 10**9
USAGE = {
    "task": "task ABILITY [MODIFIERS] [=DIE]",
    "odds": "odds TASK",
    "roll": "roll 2d6+1 [=FACES]",
    "answer": "answer [DIE] [parry | dodge | none]",
    "attack": "attack TARGET [WEAPON] [MODIFIERS] [=DIE]",
    "wait": "wait [TRIGGER]",
    "react": "react [parry | dodge | flinch | cover] [=DIE]",
    "manoeuvre": "manoeuvre [turn | double back | flat out | force] [ABILITY] [=DIE]",
    "declare": "declare TEXT",
    "do": "do ACTION …, such as: do move 5m aim g1",
    "hold": "hold ACTION …, such as: hold dodge",
    "reload": "reload [WEAPON]",
    "unjam": "unjam [WEAPON] [=DIE]",
    "aid": "aid PATIENT [MODIFIERS] [=DIE]",
    "kudo": "kudo factor | fudge | luck [=FACE]",
    "whisper": "whisper TEXT",
    "show": "show",
    "order": "order",
    "log": "log [all | N | TEXT]",
    "help": "help",
}
_IN_A_FIGHT = ("attack", "wait", "manoeuvre", "declare", "do", "hold")
_AT_ANY_TIME = ("reload", "unjam", "aid")
_ASKS_FOR = {"declare": "Declare what you will do.", "aid": "Whom do you treat?"}
# A sentence of a refusal that sends the reader to a command.
_ADVICE = re.compile(r" ?[^.?]*`(\w+)[^`]*`[^.]*\.")


def seat_commands(seat: Seat) -> list[str]:
    return [name for name in USAGE if name in commands_for(seat.desk.campaign.rules)]


def wanted_of(seat: Seat) -> list[Owed | Ask]:
    """What holds up the game comes first."""
    campaign = seat.desk.campaign
    return [*openly_owed_by(campaign, seat.who), *asked_of(campaign, seat.who)]


def _split(seat: Seat, line: str) -> tuple[str, str]:
    if len(line) > LONGEST_LINE:
        raise Refusal(f"A line at a seat can have at most {LONGEST_LINE:,} characters.")
    line, names = clean(line).strip().removeprefix(":"), seat_commands(seat)
    word, _, rest = line.partition(" ")
    if len(found := matching(word.lower().replace("maneuver", "manoeuvre"), names)) == 1:
        return found[0], rest.strip()
    if re.match(r"[0-9]*d[0-9%]", word):
        return "roll", line
    raise Refusal(f"A seat cannot {quote(word)}. It has {listing(names, most=len(names))}.")


def _without_gms_advice(refusal: Refusal) -> Refusal:
    return Refusal(
        _ADVICE.sub(lambda found: found[0] if found[1] in USAGE else "", str(refusal))
        or "That cannot be done from a seat."
    )


def _actions(seat: Seat, name: str, text: str) -> list[Action]:
    if name == "whisper":
        if not text:
            raise Refusal("Whisper what? Only the GM will see it.")
        return [seat.signed(Whisper((seat.who,), text))]
    if name == "answer":
        return seat.read(lambda play: _answer(seat, play, text))
    command = commands_for(seat.table.rules)[name]
    if name in _IN_A_FIGHT and not seat.table.fight:
        raise Refusal("There is no fight on. Tell the GM what you do.")
    if name in _ASKS_FOR and not text:
        raise Refusal(f"{_ASKS_FOR[name]} It goes: {USAGE[name]}")
    if name in (*_IN_A_FIGHT, *_AT_ANY_TIME):
        text = _as_their_own(seat, name, text)
    return seat.read(lambda play: perform(play, command, text))


def _as_their_own(seat: Seat, name: str, text: str) -> str:
    """The GM's line is for whoever's turn it is, and would take a first name for the attacker's."""
    own, words = f'"{seat.character.name.replace(chr(34), chr(34) * 2)}"', text.lower().split()
    if name == "aid":
        return text if "vs" in words[1:] else f"{own} vs {text.removeprefix('vs ')}"
    if name != "attack":
        named = words[:1] == seat.character.name.lower().split()[:1]
        # A declaration is all their own words, whoever's name it starts with.
        return text if named else f"{own} {spelled(text, True) if name == 'declare' else text}"
    text, purpose = split_purpose(text)
    attack = _own_attack(seat, own, text.strip())
    return f"{attack} for {purpose}" if purpose else attack


def _own_attack(seat: Seat, own: str, text: str) -> str:
    words = text.lower().split()
    if "vs" in words and seat.table.roster.matching(words[0]):
        return text
    if words and seat.table.roster.matching(words[0]) == [seat.who]:
        return text
    if seat.table.rules.book:
        return f"{own} {text}" if "vs" in words else f"{own} vs {text}"
    if "vs" in words or not words or "/" in words[0]:
        return f"{own} {text}"
    typed = Words(plain_words(text))
    length = max(1, longest_match(typed, seat.table.roster.matching)[0])
    spelt = [word.typed for word in typed.left]
    return " ".join((own, *spelt[length:], "vs", *spelt[:length]))


def _answer(seat: Seat, play: Play, text: str) -> None:
    if not (wanted := next(iter(wanted_of(seat)), None)):
        raise Refusal("Nothing is asked of you just now.")
    if isinstance(wanted, Ask) and isinstance(roll := roll_of(wanted), RollFactors):
        text = name_faces(text, bool(roll.efforts[0].fixed))
    words = read_line(play, commands_for(seat.table.rules)["answer"], text)
    words.numbers_as_dice()
    if play.purpose:
        raise Refusal("The GM has said what this roll is for.")
    if isinstance(wanted, Owed):
        play.do(answer_to(play.campaign, wanted, words, seat.who))
    else:
        take_asked(play, wanted, words)
    words.finish(f"It goes: {USAGE['answer']}")


def preview(seat: Seat, line: str) -> Outlook | None:
    """The odds of a line, so far as the player can know them."""
    try:
        name, text = _split(seat, line)
        if name == "odds":
            first = text.partition(" ")[0].lower()
            name, text = _split(seat, text) if first in USAGE else ("task", text)
        if name not in ("task", "attack", "react", "answer", "aid", "unjam"):
            return None
        action = _actions(seat, name, text)[-1]
        return seat.foresee(action, really=action.asked or isinstance(action, Answer))
    except Refusal as refusal:
        raise _without_gms_advice(refusal) from refusal


def run(seat: Seat, line: str) -> Reply:
    seat.refresh()
    pc_called(seat.desk.campaign, f"id={seat.who}")
    try:
        name, text = _split(seat, line)
        if handler := _HANDLERS.get(name):
            return handler(seat, text)
        return seat.do(_actions(seat, name, text))
    except Refusal as refusal:
        raise _without_gms_advice(refusal) from refusal


def _odds(seat: Seat, text: str) -> Reply:
    if not (outlook := preview(seat, f"odds {text}")):
        raise Refusal("That line has no odds that you could know.")
    return odds_reply(seat.table, outlook)


def _show(seat: Seat, text: str) -> Reply:
    table = seat.table
    for shown in need_characters(table, Words(plain_words(text)), seat.who):
        if shown.id != seat.who and (shown.kind == "pc" or not shown.shared):
            raise Refusal("A seat shows its own sheet, and any that the GM has shared.")
    play = seat.desk.new_play(table, previewing=True)
    play.selected = seat.who
    perform(play, *find(f"show {text}", table.rules))
    return Reply("\n".join(play.report.said(table)), play.data)


def _order(seat: Seat, text: str) -> Reply:
    if text:
        raise Refusal("`order` takes no words.")
    if not seat.table.fight:
        raise Refusal("There is no fight on.")
    return order_reply(players_view(seat.desk.campaign), seat.table.fight.round)


def _log(seat: Seat, text: str) -> Reply:
    """Its ids count the player's own lines, since gaps in the GM's would tell of secrets."""
    listed = [
        {"id": number, "text": line, "time": moment(entry.clock)}
        for number, (entry, line) in enumerate(seat.story(ALL), 1)
    ]
    if not text or (text.isascii() and text.isdigit()):
        listed = listed[-whole("The number of entries", text or str(RECENT), 1, ALL) :]
    elif text.lower() != "all":
        wanted = mentioning(text.strip('"'))
        listed = [entry for entry in listed if wanted(str(entry["text"]))]
    lines = "\n".join(f"{entry['time']}  {entry['text']}" for entry in listed)
    return Reply(
        lines or "There is nothing like that in the log.", {"entries": listed}, title="Log"
    )


def _help(seat: Seat, text: str) -> Reply:
    usage = USAGE if seat.table.rules.book else USAGE | _DECISIVE_USAGE
    return Reply("\n".join(usage[name] for name in seat_commands(seat)), title="Lines")


_DECISIVE_USAGE = {
    "task": "task ATTRIBUTE/SKILL [diff=N] [GEAR] [factor=F fudge=N]",
    "answer": "answer [FACTOR FUDGE], such as: answer skill -",
    "attack": "attack TARGET [ATTRIBUTE/SKILL] [GEAR]",
}
_HANDLERS: dict[str, Callable[[Seat, str], Reply]] = {
    "odds": _odds,
    "show": _show,
    "order": _order,
    "log": _log,
    "help": _help,
    "kudo": spend_at_seat,
}
