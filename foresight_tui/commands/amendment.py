"""One roll being amended: from the GM's words to an edited action, and from that to the reply."""

import re
from collections.abc import Callable
from random import Random

from msgspec.structs import replace

from foresight_tui.campaign.character import Character, with_all_of
from foresight_tui.campaign.entry import Entry
from foresight_tui.campaign.history import Move
from foresight_tui.campaign.state import Campaign, Draft
from foresight_tui.commands.desk import Desk, finish_line, read_line
from foresight_tui.commands.parsing.efforts import name_faces
from foresight_tui.commands.parsing.names import named_character
from foresight_tui.commands.parsing.terms import TASK_OPTIONS, take_terms
from foresight_tui.commands.play import Play
from foresight_tui.commands.purpose import split_purpose, take_purpose
from foresight_tui.commands.recent_rolls import choices, pick_one, recent_moves, taken_option
from foresight_tui.commands.registry import reviser_of
from foresight_tui.commands.words import Words, read_die, roll_words
from foresight_tui.errors import Refusal
from foresight_tui.game.amend import Depended, Past, Since, adopt, tag_of
from foresight_tui.game.combat.damage import Damage
from foresight_tui.game.decisive.kudos import SpendKudo
from foresight_tui.game.decisive.rolls import RollFactors
from foresight_tui.game.editions import game_on
from foresight_tui.game.encounters import Encounter
from foresight_tui.game.events import Absent, TaskOdds
from foresight_tui.game.game import Action, Game
from foresight_tui.game.tasks import RollParty
from foresight_tui.game.terms import on_terms
from foresight_tui.rules.decisive.factors import Throw
from foresight_tui.rules.dice import DieName
from foresight_tui.rules.foresight.task import Roll, Task
from foresight_tui.text import quote
from foresight_tui.wording.aliases import newly_given_away
from foresight_tui.wording.reply import Outlook, Reply
from foresight_tui.wording.report import Report
from foresight_tui.wording.rolls import roll_data

_ONE_OF_SEVERAL = "One roll of several takes a die, such as =37, and modifiers."
_D10S = ("location", "random")


def not_a_roll(entry: Entry) -> Refusal:
    return Refusal(f"{quote(entry.text)} is not a roll that can be amended.")


class Amendment:
    """The roll of one log entry, with all that has happened since."""

    def __init__(self, desk: Desk, entry: Entry) -> None:
        self.desk, self.entry = desk, entry
        self._labels: dict[int, str] = {}
        if not entry.move:
            raise Refusal("That roll is from before this campaign was upgraded. `undo` reaches it.")
        with desk.store.reading_history():
            self.past = Past(desk.campaign, self._moves_since())
            desk.store.check(self.past.states[0])
        if (action := self.past.action) is None or not action.rolls:
            raise not_a_roll(entry)
        self.action = action
        self.picked: Entry | None = None
        self.remarks: list[str] = []
        self._words = Words()

    def _moves_since(self) -> list[Move]:
        """Oldest first, from the move that made the entry or that asked for its die."""
        moves, first, origin = list[Move](), 0, self.entry.move
        for move, serial, label in recent_moves(self.desk):
            moves.append(move)
            self._labels[move.id] = label
            if origin in (move.id, move.origin):
                first, origin = len(moves), move.origin or move.id
            if move.id == origin or max(serial, move.id) < origin:
                break
        if not first:
            if not self.entry.rolled:
                raise not_a_roll(self.entry)
            raise Refusal("That roll is too long ago to amend: it is beyond undo's reach.")
        return moves[first - 1 :: -1]

    def _stage(self) -> Play:
        """The game as it was, with everyone under the names that they have now."""
        then, now = self.past.states[0], self.desk.campaign
        stage = Draft(now)
        everyone = {**then.characters, **now.characters}
        for old, new in self.past.changed_characters():
            everyone[new.id] = with_all_of(new, old)
        stage.tables = {**then.tables, Character: everyone}
        return self.desk.new_play(stage.finish(), previewing=True)

    def edited(self, text: str, picked: bool) -> Action:
        """The action with these words in it. Unless `picked`, the entry is only the last shown."""
        play, reviser = self._stage(), reviser_of(self.desk.campaign.rules, self.action)
        self.picked = self.entry if picked else None
        is_a_party = isinstance(self.action, RollFactors) and len(self.action.efforts) > 1
        hands_over = reviser and "who" in reviser[0].options and not is_a_party
        if who := taken_option("who", text):
            named = named_character(play.campaign, who[1])
            if not hands_over or (self._also_rolled(named) and not taken_option("target", text)):
                text, self.picked = who[0], self._roll_of(named)
            elif (self.action.asked or self.action.by) and named.id != self.entry.roller:
                raise Refusal("That is a player's own roll, so it stays theirs. Undo back to it.")
        if not reviser and not self.picked:
            self.picked = self._only_roll()
        place, own = self._place(), taken_option(self._own_option, text)
        is_only_theirs = place is not None and own and not own[0].strip()
        if reviser is None or (self._is_one_of_several() and not is_only_theirs):
            return self._with_one_changed(play, text)
        throw = self.picked.roll if self.picked else None
        play.picked = throw.nth if isinstance(throw, Throw) else place
        if isinstance(self.action, RollFactors) and text.lstrip().startswith("="):
            fixed = self.action.efforts[play.picked or 0].fixed not in (None, "none")
            text = name_faces(text.lstrip()[1:], fixed)
        words = read_line(play, reviser[0], text)
        action = reviser[1](play, words, self.action)
        if words and isinstance(action, Encounter):  # it has no main roll for them to be about
            raise self._too_many()
        words.finish(f"It takes what that line does: {reviser[0].form}")
        self.remarks, self._words = play.report.afterword, words
        return play.with_typed(self._left_to_players(action))

    def _left_to_players(self, action: Action) -> Action:
        """A PC who is hit in another's place throws their own dice, if players are being asked."""
        if not (self.desk.asks and self.past.moves[0].asks):
            return action
        thrown, characters = dict(self.action.dice.faces), self.desk.campaign.characters

        def is_theirs(die: DieName) -> bool:
            heir = characters.get(die.who) if die not in thrown else None
            return die.name in ("defence", "pain") and heir is not None and heir.kind == "pc"

        faces = tuple(each for each in action.dice.faces if not is_theirs(each[0]))
        return replace(action, dice=replace(action.dice, faces=faces))

    def _is_one_of_several(self) -> bool:
        entry = self.picked
        if entry is None or isinstance(entry.roll, Throw):
            return False
        if isinstance(entry.roll, Roll):
            return not entry.main or bool(entry.group)
        return self._place() is not None

    def _place(self) -> int | None:
        """Which is picked, of several who rolled one task or were dealt the same damage."""
        match self.action:
            case RollParty(attempts=attempts):
                everyone = tuple(attempt.who for attempt in attempts)
            case Damage(targets=targets) if len(targets) > 1:
                everyone = targets
            case _:
                return None
        who = self.picked.roller if self.picked else 0
        return everyone.index(who) if who in everyone else None

    @property
    def _own_option(self) -> str:
        """The one in which one of those several may differ from the rest."""
        return "target" if isinstance(self.action, Damage) else "ability"

    def _also_rolled(self, character: Character) -> bool:
        """As the target of an attack does, to defend or to bear the pain."""
        theirs = [e for e in self.past.entries if e.roll and e.roller == character.id]
        return bool(theirs) and not any(entry.main for entry in theirs)

    def _roll_of(self, character: Character) -> Entry:
        """Their latest, if they made several."""
        rolled = [entry for entry in self.past.entries if entry.rolled]
        if theirs := [entry for entry in rolled if entry.roller == character.id]:
            return theirs[-1]
        raise Refusal(
            f"{character.name} did not roll in that. It was {choices(self.desk.campaign, rolled)}. "
            "To give it to another, undo the line."
        )

    def _only_roll(self) -> Entry:
        rolls = [e for e in self.past.entries if e.roll and e.move == self.entry.move]
        if len(rolls) == 1:
            return rolls[0]
        raise self._too_many()

    def _too_many(self) -> Refusal:
        return pick_one(self.desk.campaign, [entry for entry in self.past.entries if entry.roll])

    def _with_one_changed(self, play: Play, text: str) -> Action:
        """Any roll takes a die and a task's terms, whichever action made it."""
        assert self.picked
        dice, roll, who = self.action.dice, self.picked.roll, self.picked.roller
        (text, purpose), thrown = take_purpose(text, TASK_OPTIONS), [name for name, _ in dice.faces]
        names = {name.name for name in thrown} - {"main", "draw"}
        for key in re.findall(r"(?<!\S)([a-z]+)=", text):
            if key == self._own_option and self._place() is not None:
                raise Refusal(f"For one of several, give {key}= in an amendment of its own.")
            if key not in (*TASK_OPTIONS, *names):
                raise Refusal(f"{_ONE_OF_SEVERAL} To change {key}=, pick no roll, or undo.")
        words = Words(roll_words(text, (*TASK_OPTIONS, *names)))
        for name in names:
            if typed := words.option(name):
                faces = [read_die(face, 10 if name in _D10S else 100) for face in typed.split(",")]
                named = [each for each in thrown if each.name == name]
                theirs = [each for each in named if each.who == who] if len(faces) == 1 else []
                dice = dice.showing(dict(zip(theirs or named, faces, strict=False)))
        if isinstance(roll, Roll) and roll.die_name:
            words.numbers_as_dice()
            if face := words.die():
                dice = dice.showing({roll.die_name: face})
            if words:
                terms = take_terms(play.campaign, words, who, dice.terms_of(roll.die_name))
                dice = dice.with_terms(roll.die_name, terms)
        words.finish(_ONE_OF_SEVERAL)
        return replace(self.action, dice=dice, purpose=purpose or self.action.purpose)

    def outlook(self, text: str, picked: bool) -> Outlook | None:
        action, desk = self.edited(text, picked), self.desk
        roll = self.picked.roll if self.picked else None
        if isinstance(roll, Roll) and roll.die_name and roll.die_name.name != "main":
            play, words = (
                self._stage(),
                Words(roll_words(split_purpose(text)[0], (*TASK_OPTIONS, "who"))),
            )
            words.numbers_as_dice()
            terms = take_terms(play.campaign, words, roll.task.who)
            return play.report.outlook(TaskOdds(on_terms(play.campaign, roll.task, terms)))
        try:
            play = desk.new_play(self.past.states[0], previewing=True)
            return desk.foresee(play, lambda play: play.do(action))
        except Refusal:
            return desk.foresee(desk.new_play(previewing=True), lambda play: play.do(action))

    def make(self, action: Action, label: str, also: Callable[[Play], None] | None = None) -> Reply:
        """Inside a transaction."""
        desk, play = self.desk, self.desk.new_play()
        reports: list[Report] = []

        def heard(campaign: Campaign, shown: bool) -> Game:
            report = Report(game_on(campaign, desk.random), play.reply if shown else None)
            if shown:
                reports.append(report)
            return report.game

        try:
            try:
                adopt(play.game, *self.past.replayed(action, desk.asks, heard))
            except Absent:
                # It needs someone or something that has come since, so it is played now.
                reports.clear()
                adopt(play.game, *self.past.replayed(None, desk.asks, heard))
                action = replace(action, dice=replace(action.dice, asked=()))
                self.past.check_as_then(action, play.game, lambda each: game_on(each, Random(0)))
                play.game.do(action, self.past.own[0])
                reports = [play.report]
        except Depended as clash:
            later, name = quote(self._labels[clash.move.id]), clash.name
            if tag_of(clash.move) == SpendKudo.__name__:  # its label is that of the roll itself
                later, name = "A kudo that was spent", ""
            cause = (
                f"{name} has changed since that roll, in {later}"
                if name
                else f"{later} depends on that roll"
            )
            raise Refusal(f"{cause}. Undo back to it, then amend.") from clash
        except Since as since:
            later = quote(self._labels[since.move.id])
            raise Refusal(
                f"That needs someone or something newer than the roll, and {later} would change "
                "it. Undo back to it, then amend."
            ) from since
        except Absent as absent:
            raise Refusal("Someone or something in that roll is no longer there.") from absent
        report = play.report
        report.lines, report.afterword = (
            [line for each in reports for line in each.lines],
            [*self.remarks, *(line for each in reports for line in each.afterword_in(play.game))],
        )
        entries = [play.game.all(Entry)[id_] for each in reports for id_ in each.entries]
        self._check_secrets(entries)
        noted = self._note(play, entries, label, expected=also is not None)
        if also:
            also(play)
        finish_line(play, self._words)
        return desk.commit(play, noted)

    def _check_secrets(self, entries: list[Entry]) -> None:
        """It was worded for the players as things stood then, and may have named a secret since."""
        then, now = self.past.states[0], self.desk.campaign
        old, new = (_tasks_in(each) for each in (self.past.entries, entries))
        is_now_open = new and not any(task.secret or task.public for task in new)
        if is_now_open and any(task.secret for task in old):
            raise Refusal("That would show a secret roll to the players. Add `secret` or `public`.")
        if who := newly_given_away(then, now, self.past.entries, entries):
            raise Refusal(
                f"That would name {who.name} to the players, as it would have before they were "
                "hidden or given an alias. Leave them out, or undo back to the roll."
            )

    def _note(self, play: Play, entries: list[Entry], label: str, expected: bool) -> int:
        """On the entry that was amended, which is returned, and any of its group that changed."""
        old = self.picked or next((e for e in self.past.entries if e.main), None)
        if not old and isinstance(self.action, Encounter):
            old = self.past.entries[-1]  # what came of all its rolls
        old = old or next((e for e in self.past.entries if e.rolled), self.entry)
        same = (e for e in entries if e.rolled and die_of(e) and die_of(e) == die_of(old))
        new = next(same, None) or next((e for e in entries if e.id == old.id), None)
        if not (new := new or next(iter(entries), None)):
            return 0
        if not expected and [*map(_substance, self.past.entries)] == [*map(_substance, entries)]:
            play.report.afterword.append("That made no difference to the roll.")
        _mark(play, new, _note_on(old, label))
        before = {die_of(each): each for each in self.past.entries if each.group and die_of(each)}
        for other in entries:
            if other is not new and (was := before.get(die_of(other))):
                _mark(play, other, was.amended if other.roll == was.roll else _note_on(was, label))
        if new.id not in play.report.lines:
            play.report.lines.insert(0, new.id)
        if self.picked and isinstance(new.roll, Roll):
            play.data.update(roll_data(new.roll, play.campaign.edition))
        return new.id


def _tasks_in(entries: list[Entry]) -> list[Task]:
    """Those that were tried, without the rolls that came of them."""
    own = (each for each in entries if each.main or each.group)
    return [each.roll.task for each in own if isinstance(each.roll, Roll)]


def die_of(entry: Entry) -> DieName | None:
    return entry.roll.die_name if isinstance(entry.roll, Roll) else None


def _note_on(old: Entry, label: str) -> str:
    was = old.roll.quality if isinstance(old.roll, Roll) else old.quality
    return f" · {label} (was QR{was})" if was else f" · {label}"


def _mark(play: Play, entry: Entry, note: str) -> None:
    play.game.change(entry, text=entry.text + note, amended=note)


def _substance(entry: Entry) -> Entry:
    return replace(entry, text=entry.text.removesuffix(entry.amended), amended="", spent=0)
