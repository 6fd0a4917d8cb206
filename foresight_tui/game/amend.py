"""Amending a roll: taking its move back, playing it as edited, and checking all that came after."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import reduce

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from foresight_tui.campaign.character import Character, with_all_of
from foresight_tui.campaign.entry import Entry
from foresight_tui.campaign.history import Move, apply, decoded, differing, encoded
from foresight_tui.campaign.owed import Blow, Owed
from foresight_tui.campaign.record import Record
from foresight_tui.campaign.state import SCENE, TABLES, Campaign, Draft
from foresight_tui.campaign.terms import NO_DICE
from foresight_tui.errors import Refusal
from foresight_tui.game.answers import Answer
from foresight_tui.game.combat.attack import Attack, Defence
from foresight_tui.game.decisive.rolls import Contest, Thrown
from foresight_tui.game.events import Absent, Event, Rolled
from foresight_tui.game.game import Action, Game
from foresight_tui.rules.decisive.factors import Attempt
from foresight_tui.rules.foresight.task import Task


class Depended(Exception):
    """A later move would not have gone as it did."""

    def __init__(self, move: Move, name: str) -> None:
        self.move = move
        self.name = name  # of a character that both of them changed, if there is one


class Since(Exception):
    """The edited action cannot be played when the roll was, and a later move would change it."""

    def __init__(self, move: Move) -> None:
        self.move = move


class Tagged(Struct):
    type: str


def kinds_of_action(parent: type[Action] = Action) -> Iterator[type[Action]]:
    for kind in parent.__subclasses__():
        yield kind
        yield from kinds_of_action(kind)


def tag_of(move: Move) -> str:
    """The name of its action's class, if it has an action."""
    try:
        return msgspec.json.decode(move.action, type=Tagged).type
    except msgspec.DecodeError:
        return ""


def action_of(move: Move) -> Action | None:
    """There is none for an import, or where an earlier release stored it in another form."""
    tag = tag_of(move)
    try:
        kind = next(kind for kind in kinds_of_action() if kind.__name__ == tag)
        return msgspec.json.decode(move.action, type=kind)
    except msgspec.DecodeError, StopIteration:
        return None


def _before(campaign: Campaign, move: Move) -> Campaign:
    draft = Draft(campaign)
    apply(draft, decoded(move.patches))
    return draft.finish()


class Past:
    """A rolled move, the players' answers to it, and everything since."""

    def __init__(self, present: Campaign, moves: Sequence[Move]) -> None:
        self.moves = moves
        origin = moves[0].origin or moves[0].id
        self.own = [move for move in moves if origin in (move.id, move.origin)]
        self.states = [present]
        for move in reversed(moves):
            self.states.append(_before(self.states[-1], move))
        self.states.reverse()
        ids = {move.id for move in self.own}
        self.entries = [entry for entry in present.all(Entry).values() if entry.move in ids]

    @property
    def action(self) -> Action | None:
        """With the dice of its answers too, so that all can be edited in one place."""
        actions = [action_of(move) for move in self.own]
        first, answers = actions[0], [each for each in actions[1:] if isinstance(each, Answer)]
        if first is None or not answers:
            return first
        thrown = (replace(answer.dice, typed={}) for answer in answers)
        dice = reduce(lambda earlier, later: later.over(earlier), thrown, first.dice)
        asked = tuple(die for answer in answers for die in answer.awaited)
        first = replace(first, dice=replace(dice, asked=asked))
        chosen = [answer.defence for answer in answers if answer.defence]
        return replace(first, defence=chosen[0]) if chosen and isinstance(first, Attack) else first

    def changed_characters(self) -> Iterator[tuple[Character, Character]]:
        """Each as they were before the roll, and as they are now."""
        then, now = self.states[0].characters, self.states[-1].characters
        ids = {id_ for move in self.moves for id_ in decoded(move.patches).get("characters", ())}
        return ((then[id_], now[id_]) for id_ in ids if id_ in then and id_ in now)

    def check_as_then(
        self, edited: Action, now: Campaign, game_on: Callable[[Campaign], Game]
    ) -> None:
        """That it would be the same roll now as then, had its newcomers been there."""
        then = Draft(self.states[0])
        then.serial = now.serial
        for id_ in now.characters.keys() - then.characters.keys():
            then.put(now.characters[id_])
        for old, new in self.changed_characters():
            then.put(with_all_of(old, new))
        was = _first_task(game_on(then.finish()), edited)

        task = _first_task(game_on(Draft(now).finish()), edited)
        if now.scene.clock != then.scene.clock or (was and was != task):
            raise Since(self._last_to_touch(getattr(was, "who", 0)))

    def _last_to_touch(self, who: int) -> Move:
        """The scene, its effects, or this character."""
        later = [move for move in self.moves if move not in self.own]
        for move in reversed(later):
            patches = decoded(move.patches)
            scene = set(patches.get("scene", {}).get(SCENE) or ()) - {"last_roller"}
            if scene or "effects" in patches or patches.get("characters", {}).get(who):
                return move
        return later[-1]

    def answer_to_it(self) -> tuple[Contest, list[Entry]] | None:
        """A later Decisive Factor roll that opposed it, with its entries."""
        entries = {entry.id for entry in self.entries}
        for move in reversed(self.moves[1:]):
            if isinstance(action := action_of(move), Contest) and action.standing in entries:
                log = self.states[-1].all(Entry).values()
                return action, [entry for entry in log if entry.move == move.id]
        return None

    def replayed(
        self, edited: Action | None, asks: bool, game_on: Callable[[Campaign, bool], Game]
    ) -> tuple[Campaign, list[Move]]:
        """The present had the action been so, or never played, and the moves that then differ.

        `game_on` is told whether the move is one that the amendment is about.
        """
        now, entries = self.states[0], {entry.id for entry in self.entries}
        rewrites: list[Move] = []
        own, action, first = {move.id for move in self.own}, self.action, action_of(self.moves[0])
        asks |= any(owed.origin in own for owed in self.states[-1].all(Owed).values())
        defends_anew = _defence_of(edited) != _defence_of(action)
        if isinstance(edited, Attack) and not defends_anew:
            edited = replace(edited, defence=_defence_of(first))  # the player's is in their answer
        for move, before, after in zip(self.moves, self.states, self.states[1:], strict=False):
            played = edited if move is self.moves[0] else action_of(move)
            free = move.id in own or bool(played and played.follows in entries)
            game = game_on(now, free)
            game.asks = move.asks and (asks or move.id not in own)
            if isinstance(played, Answer) and move.id in own and move is not self.moves[0]:
                played = _answer_again(game, played, defends_anew)
            if played is None and free:
                game.open_move(move)
                game.close_move()
            elif move is self.moves[0] and played:
                game.do(played, move)
            elif not _goes_the_same(game, move, played, before, after, free):
                changed = decoded(move.patches).get("characters", ())
                both = (i for i in changed if before.characters.get(i) != now.characters.get(i))
                name = next((c.name for c in map(before.characters.get, both) if c), "")
                raise Depended(move, name)
            # The first counts even if it is the same, since that is how history knows an amendment.
            if not rewrites or encoded(game.moves[0]) != encoded(move):
                rewrites.append(game.moves[0])
            now = game.finish()
        return now, rewrites


def _defence_of(action: Action | None) -> Defence | None:
    return action.defence if isinstance(action, Attack) else None


def _first_task(game: Game, action: Action) -> Task | Attempt | None:
    """What its first roll is made against, whatever the roller is now called."""
    rolled: list[Task | Attempt] = []

    def hear(event: Event) -> None:
        if isinstance(event, Rolled):
            rolled.append(replace(event.roll.task, name=""))
        elif isinstance(event, Thrown):
            rolled.append(replace(event.throw.attempt, name=""))

    game.hear = hear
    with suppress(Absent):
        game.do(action)
    return next(iter(rolled), None)


def _answer_again(game: Game, answer: Answer, defends_anew: bool) -> Answer | None:
    """Its dice come by way of the edited action. There is none if nothing is asked any more."""
    if not (owed := answer.owed(game)):
        return None
    if defends_anew and isinstance(owed.pending, Blow):
        if answer.defence and not answer.defence.kind:
            return None  # they threw no die, so they are asked for one
        answer = replace(answer, defence=None)
    return replace(answer, dice=NO_DICE)


def _goes_the_same(
    game: Game, move: Move, action: Action | None, before: Campaign, after: Campaign, free: bool
) -> bool:
    """Unless it is `free` to, it must leave all that it touches just as it really did."""
    patches = decoded(move.patches)
    touched = [(TABLES[table], id_) for table, changes in patches.items() for id_ in changes]
    if action is None:
        # One that an earlier release stored in another form cannot be checked.
        return not tag_of(move) and _carries_over(game, move, touched, before, after)
    try:
        game.do(action, move)
    except Absent, Refusal:
        return False
    if free:
        return True
    game.moves.clear()
    for id_ in game.replaced.get(Entry, {}).copy():
        noted, entry = after.all(Entry).get(id_), game.all(Entry).get(id_)
        if noted and entry and noted.amended != entry.amended:
            game.change(entry, text=entry.text + noted.amended, amended=noted.amended)
    game.close_move(action=move.action)
    for kind, id_ in {*touched, *((k, id_) for k, ids in game.replaced.items() for id_ in ids)}:
        was, really, now = (state.all(kind).get(id_) for state in (before, after, game))
        start = game.replaced.get(kind, {}).get(id_, now)
        if was and really and start and now:
            written = {*differing(was, really), *differing(start, now)}
            if written.intersection(differing(really, now)):
                return False
        elif really != now:
            return False
    return True


def _carries_over(
    game: Game,
    move: Move,
    touched: list[tuple[type[Record], int]],
    before: Campaign,
    after: Campaign,
) -> bool:
    """A move with no action is its patches, which hold while the fields in them were the same."""
    game.open_move(move)
    for kind, id_ in touched:
        was, really, now = (state.all(kind).get(id_) for state in (before, after, game))
        if was == now:
            game.write(kind, id_, really)
        elif was and really and now and not set(differing(was, really)) & set(differing(was, now)):
            game.change(now, **{field: getattr(really, field) for field in differing(was, really)})
        else:
            return False
    game.close_move(action=move.action)
    return True


def adopt(game: Game, amended: Campaign, rewrites: list[Move]) -> None:
    """Make the game what it would have been, as a move that history can see through."""
    game.serial = amended.serial
    game.open_move()
    for kind, table in amended.tables.items():
        for id_, record in ((id_, table.get(id_)) for id_ in sorted({*table, *game.all(kind)})):
            if record is not game.all(kind).get(id_) and record != game.all(kind).get(id_):
                game.write(kind, id_, record)
    game.close_move(rewrites=tuple(rewrites))
