"""Opening a meeting, and what the GM says of the NPC's feelings."""

from msgspec.structs import replace

from foresight_tui.campaign.meeting import Meeting
from foresight_tui.game.events import Warned
from foresight_tui.game.game import Action, Game
from foresight_tui.rules.foresight.interaction import Demeanour, reaction_to


def read_table(game: Game, meeting: Meeting) -> Meeting:
    if meeting.charisma is None:
        return meeting
    reaction = reaction_to(meeting.demeanour, meeting.charisma.quality)
    return game.change(meeting, reaction=reaction, favour=reaction == "S")


def set_mood(
    game: Game, meeting: Meeting, demeanour: Demeanour | None, attraction: bool
) -> Meeting:
    npc = game.characters.get(meeting.npc)
    if npc and demeanour:
        game.change(npc, demeanour=demeanour)
    elif npc and meeting.charisma is None:
        demeanour = npc.demeanour
    if demeanour and demeanour != meeting.demeanour:
        meeting = read_table(game, game.change(meeting, demeanour=demeanour))
    return game.change(meeting, attraction=meeting.attraction or attraction)


class Approach(Action, frozen=True):
    """Two who have met carry on. Either may be nobody."""

    npc: int
    speaker: int

    def play(self, game: Game) -> None:
        if self.npc and game.character(self.npc).machine:
            game.emit(Warned("a machine", self.npc))
        meeting = set_mood(game, self._between(game), None, attraction=False)
        game.change(game.scene, meeting=meeting.id)

    def _between(self, game: Game) -> Meeting:
        for meeting in list(game.all(Meeting).values()):
            if self.npc and (meeting.npc, meeting.speaker) == (self.npc, self.speaker):
                return meeting
            if not meeting.npc and not self.npc:
                game.drop(meeting)  # a stranger is not remembered
        meeting = Meeting(game.new_id(Meeting), npc=self.npc, speaker=self.speaker)
        if self.npc:
            meeting = replace(meeting, npc_name=game.character(self.npc).name)
        if self.speaker:
            meeting = replace(meeting, speaker_name=game.character(self.speaker).name)
        return game.put(meeting)


class SetAttitude(Action, frozen=True):
    meeting: int
    demeanour: Demeanour | None = None
    marks: dict[str, bool] = {}  # favour, feigning and attraction
    logged: bool = False

    def play(self, game: Game) -> None:
        meeting = set_mood(game, game.get(Meeting, self.meeting), self.demeanour, attraction=False)
        game.change(meeting, **self.marks)
        if self.logged:
            game.emit(self)
