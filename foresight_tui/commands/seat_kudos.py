"""A player's own kudo, on their own latest roll."""

from msgspec.structs import replace

from foresight_tui.campaign.entry import Entry
from foresight_tui.campaign.terms import NO_DICE
from foresight_tui.commands.amendment import Amendment
from foresight_tui.commands.kudos import faces_for, reroll, take_die, why_no_reroll
from foresight_tui.commands.seat import SaidToSeat, Seat
from foresight_tui.commands.words import Words, plain_words
from foresight_tui.errors import Refusal
from foresight_tui.game.decisive.kudos import SpendKudo
from foresight_tui.rules.decisive.factors import Throw
from foresight_tui.wording.reply import Reply


def _latest_throw(seat: Seat) -> Entry:
    """Once the GM has told what came of it, or the round is over, it stands."""
    for entry in reversed(seat.desk.campaign.tables[Entry].values()):
        heard = entry.heard_by(seat.who)
        if heard and isinstance(entry.roll, Throw) and entry.roll.attempt.who == seat.who:
            own: Entry = entry
            return own
        if entry.public and entry.kind:
            break
    raise SaidToSeat("There is no roll of yours to spend a kudo on, or the story has moved on.")


def spend_at_seat(seat: Seat, text: str) -> Reply:
    words = Words(plain_words(text))
    die, face, luck = take_die(words)
    if die is None or (words and seat.table.roster.matching(words.rest()) != [seat.who]):
        raise Refusal("Reroll which die? It goes: kudo factor | fudge | luck [=FACE]")
    faces = faces_for(die, face, luck, 0)
    spend = seat.signed(SpendKudo(seat.who, 0, die, dice=NO_DICE.showing(faces)))

    def commit() -> Reply:
        seat.check(spend)
        entry = _latest_throw(seat)
        amendment = Amendment(seat.desk, entry)
        if reason := why_no_reroll(amendment, die):
            raise SaidToSeat(reason)
        return reroll(amendment, face, luck, replace(spend, dice=NO_DICE, entry=entry.id))

    reply = seat.change(spend, commit)
    return replace(reply, data=reply.data | {"kudos": getattr(seat.character, "kudos", 0)})
