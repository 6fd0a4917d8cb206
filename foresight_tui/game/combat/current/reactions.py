"""Today's defences, pain and recovery."""

from msgspec.structs import replace

from foresight_tui.campaign.abilities import toughness
from foresight_tui.campaign.character import Character, CurrentCharacter
from foresight_tui.campaign.combatant import CurrentCombatant
from foresight_tui.campaign.order import combatant_of
from foresight_tui.campaign.owed import Blow, RecoveryKind
from foresight_tui.campaign.penalties import bare_task, task_for
from foresight_tui.campaign.terms import NO_TERMS, Terms
from foresight_tui.game.edition import Combat
from foresight_tui.game.events import Event, Rolled
from foresight_tui.game.fitness import warn_if_unfit
from foresight_tui.game.game import Action, Game
from foresight_tui.game.terms import on_terms
from foresight_tui.rules.foresight import wounds
from foresight_tui.rules.foresight.current.rounds import REACTIONS, reaction_penalty
from foresight_tui.rules.foresight.damage import Harm
from foresight_tui.rules.foresight.quality import Quality, block
from foresight_tui.rules.foresight.task import Modifier, Roll, Task, odds_of
from foresight_tui.rules.foresight.wounds import CRITICAL, INCAPACITATED, Senses


def _reaction_task(game: Game, character: Character, ability: str) -> Task:
    combatant = combatant_of(game, character.id)
    made = combatant.of(CurrentCombatant).reactions_in(game.in_play.round) if combatant else 0
    penalty = reaction_penalty(made, game.scene.house.first_reaction_free)
    return task_for(game, character, ability).plus(Modifier("reaction", penalty))


def _count_reaction(game: Game, who: int) -> None:
    if combatant := combatant_of(game, who):
        round_ = game.in_play.round
        made = combatant.of(CurrentCombatant).reactions_in(round_)
        game.change(combatant, reacted=(round_, made + 1))


class ReactionOdds(Event, frozen=True):
    task: Task
    kind: str


class Reacted(Rolled, frozen=True):
    kind: str


class React(Action, frozen=True):
    who: int
    kind: str = ""
    ability: str = ""
    terms: Terms = NO_TERMS

    rolls = repeats = True

    def play(self, game: Game) -> None:
        kind = self.kind or ("reaction" if self.ability else "dodge")
        task = _reaction_task(game, game.character(self.who), self.ability or REACTIONS[kind])
        warn_if_unfit(game, self.who)
        roll = game.roll(on_terms(game, task, self.terms), odds=lambda t: ReactionOdds(t, kind))
        game.emit(Reacted(roll, kind, main=True))
        _count_reaction(game, self.who)


class CurrentCombat(Combat):
    by_location = False

    def __init__(self, game: Game) -> None:
        self.game = game

    def usual_defence(self, blow: Blow) -> str:
        game, target = self.game, self.game.characters[blow.target]
        return max(
            ("parry", "dodge"),
            key=lambda kind: odds_of(task_for(game, target, REACTIONS[kind]), game.edition).sc,
        )

    def guard(self, blow: Blow, kind: str, ability: str) -> Task:
        target = self.game.characters[blow.target]
        return _reaction_task(self.game, target, ability or REACTIONS[kind])

    def guard_against(self, guard: Task, attack: Quality) -> Task:
        return guard

    def after_defence(self, blow: Blow, defence: Quality) -> Blow | None:
        quality = block(blow.quality, defence)
        return replace(blow, quality=quality) if quality else None

    def defended(self, blow: Blow, roll: Roll) -> None:
        _count_reaction(self.game, blow.target)

    def marked(self, target: Character, harm: Harm, location: str) -> Character:
        return target

    def after_pain(self, character: Character, roll: Roll, location: str) -> Senses:
        return wounds.after_pain(roll.quality, self.game.scene.house.pain_bands)

    def recoveries_due(self, character: Character) -> list[RecoveryKind]:
        if character.senses == "unconscious":
            return []
        due: list[RecoveryKind] = ["conscious"] if character.wounds >= CRITICAL else []
        if character.senses == "stunned":
            due.append("stunned")
        elif character.wounds == INCAPACITATED:
            due.append("act")
        return due

    def recovery_bar(self, character: Character) -> Quality:
        return Quality.BARE

    def after_recovery(self, character: Character, kind: RecoveryKind, roll: Roll) -> Senses:
        if kind == "stunned":
            return wounds.after_stun(roll.quality)
        if roll.success:
            return "clear" if kind == "shaken" else character.senses
        if kind == "act" and (combatant := combatant_of(self.game, character.id)):
            self.game.change(combatant, unable=True)
        return "unconscious" if kind == "conscious" else character.senses

    def convalescence_task(self, character: Character) -> Task:
        worst = max(character.of(CurrentCharacter).worst, character.wounds)
        task = bare_task(character, toughness(self.game, character))
        return task.plus(Modifier("worst wound", -worst))

    def convalescence(self, character: Character, roll: Roll) -> tuple[int, int]:
        return wounds.convalescence(roll.quality), 0
