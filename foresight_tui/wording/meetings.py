"""Meetings: what is true, and what the spokesperson can tell."""

from foresight_tui.campaign.knowledge import public_name
from foresight_tui.campaign.meeting import Meeting
from foresight_tui.campaign.state import Campaign
from foresight_tui.game.meetings.odds import npc_of, speaker_of
from foresight_tui.game.meetings.opening import SetAttitude
from foresight_tui.game.meetings.steps import (
    CharismaOdds,
    Impressed,
    Met,
    Persuaded,
    PersuasionOdds,
    PersuasionRolled,
    ReadRolled,
    Resisted,
    Unrolled,
)
from foresight_tui.text import capital, percent
from foresight_tui.wording.phrases import ANSWERS, impression, reaction_text
from foresight_tui.wording.reply import Outlook
from foresight_tui.wording.report import Report, words

MOST_TOLD = 10


def truth(campaign: Campaign, meeting: Meeting) -> str:
    npc, speaker = npc_of(campaign, meeting), speaker_of(campaign, meeting)
    feeling = f"{npc.name} is {meeting.demeanour} to {speaker.name}"
    return "; ".join((feeling, *standing(meeting))) + "."


def standing(meeting: Meeting) -> list[str]:
    """All that is true of the NPC besides the demeanour."""
    facts = []
    if meeting.reaction == "H":
        facts.append(f"will do nothing{', and feigns friendship' if meeting.feigning else ''}")
    elif isinstance(meeting.reaction, int):
        facts.append(f"can be persuaded at {reaction_text(meeting.reaction)}")
    if meeting.favour:
        facts.append("will do one favour")
    if meeting.complies is not None:
        facts.append("has agreed" if meeting.complies else "has refused")
    return facts


def known_as(campaign: Campaign, meeting: Meeting) -> str:
    return public_name(campaign, npc_of(campaign, meeting))


def _tell(out: Report, meeting: Meeting, text: str) -> None:
    text = out.log(text, quiet=True, kind="tell").public or text
    out.game.change(meeting, told=(*meeting.told, text)[-MOST_TOLD:])
    out.say(f"Tell the players: {text}")


@words(SetAttitude)
def attitude_set(out: Report, event: SetAttitude) -> None:
    out.log(truth(out.game, out.game.all(Meeting)[event.meeting]))


@words(CharismaOdds)
def charisma_odds(out: Report, odds: CharismaOdds) -> Outlook:
    cells = (f"{reaction_text(cell)} {percent(chance)}" for cell, chance in odds.chances.items())
    return out.odds_of(odds.task, f"{capital(odds.demeanour)}: {'   '.join(cells)}")


@words(Met)
def met(out: Report, event: Met) -> None:
    meeting = event.meeting
    what = f"meets {npc_of(out.game, meeting).name} ({meeting.demeanour})"
    out.log_roll(event, what, f"gives {reaction_text(meeting.reaction or 0)}")
    out.say(truth(out.game, meeting))
    out.data["result"] = meeting.reaction


@words(ReadRolled)
def read_rolled(out: Report, event: ReadRolled) -> None:
    out.log_roll(event, f"reads {npc_of(out.game, event.meeting).name}")


@words(Impressed)
def impressed(out: Report, event: Impressed) -> None:
    _tell(out, event.meeting, impression(known_as(out.game, event.meeting), event.meeting))


@words(PersuasionOdds)
def persuasion_odds(out: Report, odds: PersuasionOdds) -> Outlook:
    past = f"{odds.empathy.ability} {odds.empathy.score}"
    return out.odds_of(odds.task, f"Gets the favour {percent(odds.chance)}, past {past}")


@words(PersuasionRolled)
def persuasion_rolled(out: Report, event: PersuasionRolled) -> None:
    out.log_roll(event, f"persuades {npc_of(out.game, event.meeting).name}")


@words(Resisted)
def resisted(out: Report, event: Resisted) -> None:
    out.log_roll(event, "resists", "sees through it" if event.roll.success else "is won over")


@words(Unrolled)
def unrolled(out: Report, event: Unrolled) -> None:
    name = npc_of(out.game, event.meeting).name
    if event.meeting.favour:
        out.log(f"{name} owes a favour, and does it.")
    else:
        out.log(f"{name} will do nothing. Add `opposed` to roll all the same.")


@words(Persuaded)
def persuaded(out: Report, event: Persuaded) -> None:
    out.data["complies"] = event.winner == "first"
    _tell(
        out, event.meeting, f"{capital(known_as(out.game, event.meeting))} {ANSWERS[event.seems]}."
    )
