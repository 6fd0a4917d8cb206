"""Reading a meeting: its tasks and odds, what is true, and what the spokesperson can tell."""

from fractions import Fraction

from msgspec.structs import replace

from foresight_tui.campaign.abilities import ORDINARY_PERSON, attribute, task_for
from foresight_tui.campaign.character import Character
from foresight_tui.campaign.scene import Meeting
from foresight_tui.campaign.state import Campaign
from foresight_tui.rules.foresight import interaction
from foresight_tui.rules.foresight.interaction import SEES_THROUGH, Reaction, appearance_modifier
from foresight_tui.rules.foresight.quality import Quality
from foresight_tui.rules.foresight.task import Modifier, Task
from foresight_tui.text import capital, signed

MOST_COMPARED = 12


def in_play(campaign: Campaign) -> Meeting | None:
    return campaign.all(Meeting).get(campaign.scene.meeting)


def npc_of(campaign: Campaign, meeting: Meeting) -> Character:
    """Someone bare or since removed is an ordinary person, known to the players by no name."""
    stranger = replace(ORDINARY_PERSON, name=meeting.npc_name, alias="the stranger")
    return campaign.characters.get(meeting.npc, stranger)


def speaker_of(campaign: Campaign, meeting: Meeting) -> Character:
    return campaign.characters.get(meeting.speaker) or replace(
        ORDINARY_PERSON, name=meeting.speaker_name
    )


def _looks(speaker: Character) -> Modifier:
    return appearance_modifier("Confidence", attribute(speaker, "AP"))


def reaction_modifier(meeting: Meeting) -> Modifier:
    return Modifier("reaction", meeting.reaction if isinstance(meeting.reaction, int) else 0)


def charisma_task(campaign: Campaign, meeting: Meeting) -> Task:
    speaker = speaker_of(campaign, meeting)
    task = task_for(campaign, speaker, "Charisma")
    return task.plus(_looks(speaker)) if meeting.attraction else task


def confidence_task(campaign: Campaign, meeting: Meeting) -> Task:
    speaker = speaker_of(campaign, meeting)
    return task_for(campaign, speaker, "Confidence").plus(_looks(speaker))


def read_task(campaign: Campaign, meeting: Meeting) -> Task:
    """The second read learns something on a QR4, which the first does not."""
    task = task_for(campaign, speaker_of(campaign, meeting), "Empathy")
    return replace(task, needs=SEES_THROUGH if meeting.charisma is None else 4)


def resistance_task(campaign: Campaign, meeting: Meeting) -> Task:
    return replace(task_for(campaign, npc_of(campaign, meeting), "Empathy"), secret=True)


def favour_chance(campaign: Campaign, meeting: Meeting) -> Fraction:
    """From where the meeting stands now."""
    tasks = confidence_task(campaign, meeting), resistance_task(campaign, meeting)
    if meeting.reaction is None:
        charisma = charisma_task(campaign, meeting)
        return interaction.overall_favour_chance(
            meeting.demeanour, charisma, *tasks, campaign.edition
        )
    spent = meeting.reaction == "S" and not meeting.favour
    reaction = "S" if meeting.favour else 0 if spent else meeting.reaction
    return interaction.favour_chance(reaction, *tasks, campaign.edition)


def spokespeople(campaign: Campaign, meeting: Meeting) -> list[tuple[Character, Fraction]]:
    """The party, best first, each with the chance of a favour if they were the one to speak."""
    chances = [
        (pc, favour_chance(campaign, replace(meeting, speaker=pc.id, reaction=None)))
        for pc in campaign.party[:MOST_COMPARED]
    ]
    return sorted(chances, key=lambda pair: -pair[1])


def reaction_text(reaction: Reaction) -> str:
    return reaction if isinstance(reaction, str) else signed(reaction) if reaction else "0"


def truth(campaign: Campaign, meeting: Meeting) -> str:
    npc, speaker = npc_of(campaign, meeting), speaker_of(campaign, meeting)
    feeling = f"{npc.name} is {meeting.demeanour} to {speaker.name}"
    return "; ".join((feeling, *standing(meeting))) + "."


def standing(meeting: Meeting) -> list[str]:
    """All that is true of the NPC besides the demeanour."""
    facts = []
    if meeting.reaction == "H":
        facts.append("will do nothing" + ", and feigns friendship" * meeting.feigning)
    elif isinstance(meeting.reaction, int):
        facts.append(f"can be persuaded at {reaction_text(meeting.reaction)}")
    if meeting.favour:
        facts.append("will do one favour")
    if meeting.complies is not None:
        facts.append("has agreed" if meeting.complies else "has refused")
    return facts


def impression(campaign: Campaign, meeting: Meeting) -> str:
    """What the latest read entitles the player to know."""
    name = capital(npc_of(campaign, meeting).public_name)
    roll = meeting.first_read if meeting.charisma is None else meeting.second_read
    if roll is None or not roll.success:
        return f"{name} seems friendly." if meeting.feigning else f"{name} is hard to read."
    if meeting.reaction is None:
        return f"{name} is {meeting.demeanour}."
    if isinstance(meeting.reaction, str):
        return (
            f"{name} {'is ready to do a favour' if meeting.reaction == 'S' else 'will not help'}."
        )
    exactly = f", at {reaction_text(meeting.reaction)}" * (roll.quality <= Quality.COMPETENT)
    return f"{name} could be persuaded{exactly}."
