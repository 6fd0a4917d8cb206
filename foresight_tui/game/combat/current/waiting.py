"""Today's choices on a turn: acting, waiting, going after and pre-empting."""

from msgspec.structs import replace

from foresight_tui.campaign.combatant import ActionKind, CurrentCombatant
from foresight_tui.campaign.fight import Queued
from foresight_tui.campaign.order import acting, combatant_of
from foresight_tui.campaign.penalties import task_for
from foresight_tui.game.combat.turn_order import advance, give_turn, member
from foresight_tui.game.events import Absent, Event, Rolled, Warned
from foresight_tui.game.fitness import warn_if_unfit
from foresight_tui.game.game import Action, Game
from foresight_tui.rules.dice import DieName
from foresight_tui.rules.foresight.current.rounds import CONCENTRATING, THREE_AT_ONCE
from foresight_tui.rules.foresight.quality import build
from foresight_tui.rules.foresight.task import Modifier, Task


def use_action(game: Game, who: int, action: ActionKind, task: Task | None = None) -> None:
    found = combatant_of(game, who)
    if found is None or not (fight := game.in_play).round:
        return
    combatant = found.of(CurrentCombatant)
    early = combatant.id != fight.turn and combatant.reached < fight.round
    if combatant.waiting or (early and combatant.acted != fight.round):
        # Acting is what they were waiting to do, or is the first that they do in this round.
        combatant = replace(combatant.afresh(), trigger="", acted=fight.round)
    whole_turn = task and task.counts(CONCENTRATING)
    taken: tuple[ActionKind, ...] = ("primary", "secondary") if whole_turn else (action,)
    game.put(replace(combatant, actions=(*combatant.actions, *taken)))
    one_of_three = task and any(map(task.counts, THREE_AT_ONCE))
    room = one_of_three and len(combatant.actions) < len(THREE_AT_ONCE)
    if combatant.unable:
        game.emit(Warned("unable", who))
    elif not room and (again := [each for each in taken if each in combatant.actions]):
        game.emit(Warned("action taken", who, again[0]))
    elif (combatant.actions or combatant.recovering) and game.characters[who].senses == "shaken":
        game.emit(Warned("one action", who))


class Act(Action, frozen=True):
    who: int
    kind: ActionKind
    text: str = ""

    def play(self, game: Game) -> None:
        game.emit(self)
        use_action(game, self.who, self.kind)


class Wait(Action, frozen=True):
    who: int
    trigger: str = ""

    def play(self, game: Game) -> None:
        combatant = game.change(member(game, self.who), waiting=True, trigger=self.trigger, acted=0)
        game.emit(self)
        warn_if_unfit(game, self.who)
        if game.in_play.turn == combatant.id:
            advance(game)


def _step_in(game: Game, who: int) -> CurrentCombatant:
    combatant, fight = member(game, who).of(CurrentCombatant), game.in_play
    if fight.turn in (0, combatant.id):
        raise Absent
    if not combatant.waiting:
        game.emit(Warned("not waiting", who))
    warn_if_unfit(game, who)
    game.change(fight, queue=tuple(each for each in fight.queue if each.combatant != combatant.id))
    return game.change(combatant, waiting=False, trigger="")


def _queue_after(game: Game, combatants: list[CurrentCombatant]) -> None:
    """Behind any others who follow this action, and ahead of whoever it cut in on."""
    queue = game.in_play.queue
    place = next((n for n, queued in enumerate(queue) if queued.interrupted), len(queue))
    added = (Queued(combatant.id, False) for combatant in combatants)
    game.change(game.in_play, queue=(*queue[:place], *added, *queue[place:]))


class GoAfter(Action, frozen=True):
    who: tuple[int, ...]

    def play(self, game: Game) -> None:
        _queue_after(game, [_step_in(game, who) for who in self.who])
        game.emit(self)


class PreemptionOdds(Event, frozen=True):
    task: Task
    actor: int


class Preempted(Rolled, frozen=True):
    actor: int


class Preempt(Action, frozen=True):
    who: tuple[int, ...]  # rivals, each with their own terms and die

    rolls = True

    def play(self, game: Game) -> None:
        rivals, actor = [_step_in(game, who) for who in self.who], acting(game)
        assert actor
        tasks = [self._task(game, each) for each in rivals]
        last = DieName("main", self.who[-1])
        game.foresee(lambda: PreemptionOdds(game.as_amended(tasks[-1], last), actor.id))
        rolls = [(each, game.roll(task)) for each, task in zip(rivals, tasks, strict=True)]
        for each, roll in rolls:
            game.emit(Preempted(roll, actor.id, main=each is rivals[0]))
        rolls.sort(key=lambda pair: (pair[1].quality, -pair[0].score))
        _queue_after(game, [each for each, roll in rolls if not roll.success])
        if quick := [each for each, roll in rolls if roll.success]:
            fight, behind = game.in_play, (Queued(each.id, False) for each in quick[1:])
            game.change(fight, queue=(*behind, Queued(fight.turn, True), *fight.queue))
            give_turn(game, quick[0])

    def _task(self, game: Game, combatant: CurrentCombatant) -> Task:
        edge = Modifier(f"Initiative QR{combatant.quality}", build(combatant.quality or 5))
        return task_for(game, game.characters[combatant.who], "CO").plus(edge)
