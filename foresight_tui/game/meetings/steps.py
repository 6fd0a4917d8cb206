"""The rolls of a meeting."""

from collections import defaultdict
from fractions import Fraction

from msgspec.structs import replace

from foresight_tui.campaign.abilities import ability_of
from foresight_tui.campaign.character import Character
from foresight_tui.campaign.meeting import Meeting
from foresight_tui.campaign.penalties import task_for
from foresight_tui.campaign.terms import NO_TERMS, Terms
from foresight_tui.game.events import Event, Rolled
from foresight_tui.game.game import Action, Game
from foresight_tui.game.meetings import odds
from foresight_tui.game.meetings.opening import read_table, set_mood
from foresight_tui.game.opposed import OpposedOdds, contest
from foresight_tui.game.terms import Bare, on_terms, with_bare_score
from foresight_tui.rules.contest import Winner
from foresight_tui.rules.dice import DieName
from foresight_tui.rules.foresight import interaction
from foresight_tui.rules.foresight.interaction import Demeanour, Reaction
from foresight_tui.rules.foresight.task import Task, chances_of


class MeetingStep(Action, frozen=True):
    meeting: int
    ability: str = ""  # in place of the step's own
    bare: Bare | None = None
    terms: Terms = NO_TERMS

    rolls = repeats = True

    def task(self, game: Game, meeting: Meeting, usual: Task) -> Task:
        task, speaker = usual, odds.speaker_of(game, meeting)
        if self.bare:
            task = replace(with_bare_score(usual, self.bare), ability="")
        elif self.ability:
            of_the_step = usual.modifiers[len(task_for(game, speaker, usual.ability).modifiers) :]
            task = task_for(game, speaker, self.ability).plus(*of_the_step)
            task = replace(task, needs=usual.needs, secret=usual.secret)
        return on_terms(game, task, self.terms)


class CharismaOdds(Event, frozen=True):
    task: Task
    demeanour: Demeanour
    chances: dict[Reaction, Fraction]


class Met(Rolled, frozen=True):
    meeting: Meeting
    unseen: bool  # the GM keeps even the meeting from the players


class Meet(MeetingStep, frozen=True):
    demeanour: Demeanour | None = None
    attraction: bool = False

    def play(self, game: Game) -> None:
        meeting = set_mood(game, game.get(Meeting, self.meeting), self.demeanour, self.attraction)

        def table(task: Task) -> Event:
            chances: dict[Reaction, Fraction] = defaultdict(Fraction)
            for quality, chance in chances_of(task, game.edition).items():
                chances[interaction.reaction_to(meeting.demeanour, quality)] += chance
            return CharismaOdds(task, meeting.demeanour, chances)

        task = self.task(game, meeting, odds.charisma_task(game, meeting))
        roll = game.roll(replace(task, secret=True), odds=table)
        met = game.change(
            meeting, charisma=roll, second_read=None, persuasion=None, complies=None, feigning=False
        )
        game.emit(Met(roll, read_table(game, met), bool(self.terms.secret), main=True))


class ReadRolled(Rolled, frozen=True):
    meeting: Meeting


class Impressed(Event, frozen=True):
    meeting: Meeting


class Read(MeetingStep, frozen=True):
    def play(self, game: Game) -> None:
        meeting = game.get(Meeting, self.meeting)
        task = self.task(game, meeting, odds.read_task(game, meeting))
        roll = game.roll(replace(task, secret=True))
        field = "first_read" if meeting.charisma is None else "second_read"
        meeting = game.change(meeting, **{field: roll})
        game.emit(ReadRolled(roll, meeting, main=True))
        game.emit(Impressed(meeting))


class PersuasionOdds(Event, frozen=True):
    task: Task
    empathy: Task
    chance: Fraction


class PersuasionRolled(Rolled, frozen=True):
    meeting: Meeting


class Resisted(Rolled, frozen=True):
    pass


class Unrolled(Event, frozen=True):
    """They owe a favour, or will do nothing."""

    meeting: Meeting


class Persuaded(Event, frozen=True):
    meeting: Meeting
    winner: Winner
    seems: Winner  # someone who feigns friendship says yes


class Persuade(MeetingStep, frozen=True):
    opposed: bool = False  # today's way

    def play(self, game: Game) -> None:
        meeting = game.get(Meeting, self.meeting)
        usual = odds.confidence_task(game, meeting)
        if self.opposed:
            usual = _best_of(game, odds.speaker_of(game, meeting), "Charm", "Confidence")
        task = self.task(game, meeting, usual.plus(odds.reaction_modifier(meeting)))
        # The Charisma roll is secret, and these numbers would give it away.
        task = replace(task, veiled=True)
        winner: Winner
        if meeting.favour or (meeting.reaction == "H" and not self.opposed):
            game.emit(Unrolled(meeting))
            winner = "first" if meeting.favour else "second"
        else:
            winner = (_argue if self.opposed else _talk_round)(game, meeting, task)
        # A tie settles nothing, so the question can be put again.
        complies = None if winner == "tie" else winner == "first"
        meeting = game.change(meeting, complies=complies, favour=False)
        lies = meeting.feigning and meeting.reaction == "H"
        game.emit(Persuaded(meeting, winner, "first" if lies else winner))


def _best_of(game: Game, character: Character, *names: str) -> Task:
    abilities = [ability_of(game, character, name) for name in names]
    return task_for(game, character, max(abilities, key=lambda each: each.score * each.bef).name)


def _argue(game: Game, meeting: Meeting, task: Task) -> Winner:
    resolve = replace(_best_of(game, odds.npc_of(game, meeting), "WP", "Confidence"), secret=True)
    roll = game.roll(replace(task, secret=True), odds=lambda task: OpposedOdds(task, resolve))
    game.emit(PersuasionRolled(roll, game.change(meeting, persuasion=roll), main=True))
    return contest(game, roll, resolve, "resist").winner


def _talk_round(game: Game, meeting: Meeting, task: Task) -> Winner:
    empathy = odds.resistance_task(game, meeting)

    def chance(task: Task) -> Event:
        return PersuasionOdds(
            task, empathy, interaction.persuasion_chance(task, empathy, game.edition)
        )

    roll = game.roll(task, odds=chance)
    game.emit(PersuasionRolled(roll, game.change(meeting, persuasion=roll), main=True))
    if not roll.success:
        return "second"
    answer = game.roll(
        interaction.resistance(empathy, roll.quality), DieName("resist", empathy.who)
    )
    game.emit(Resisted(answer))
    return "second" if answer.success else "first"
