"""A meeting's tasks, and the odds of a favour."""

from fractions import Fraction

from msgspec.structs import replace

from foresight_tui.campaign.abilities import ORDINARY_PERSON, attribute
from foresight_tui.campaign.character import Character
from foresight_tui.campaign.meeting import Meeting
from foresight_tui.campaign.penalties import task_for
from foresight_tui.campaign.state import Campaign
from foresight_tui.rules.foresight import interaction
from foresight_tui.rules.foresight.interaction import SEES_THROUGH, appearance_modifier
from foresight_tui.rules.foresight.task import Modifier, Task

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
