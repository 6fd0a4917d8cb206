"""Whole fights played through the ordinary actions, by the tactics that docs/forecast.md gives."""

from random import Random

from foresight_tui.campaign.condition import is_dead
from foresight_tui.campaign.order import is_down, members
from foresight_tui.game.answers import Answer
from foresight_tui.game.combat.current.attack import CurrentAttack
from foresight_tui.game.combat.first.action_points import points_left
from foresight_tui.game.combat.first.actions import Deed, Do, Hold, Reload, Unjam
from foresight_tui.game.combat.first.attack import FirstAttack
from foresight_tui.game.combat.first.fire import Shot
from foresight_tui.game.combat.turn_order import NextTurn, RollInitiative
from foresight_tui.game.editions import game_on


class OrdinaryFight:
    """Everyone fights with the first weapon on their sheet."""

    def __init__(self, campaign, random, metres=None):
        self.game, self.random, self.metres = game_on(campaign, random), random, metres
        self.brawlers = {c.side for c, who in self.everyone if who.weapons[0].melee}

    @property
    def everyone(self):
        return members(self.game, self.game.in_play)

    def is_up(self, combatant):
        character = self.game.characters[combatant.who]
        awake = character.senses != "unconscious"
        return awake and character.wounds < 4 and not is_down(self.game, combatant)

    @property
    def standing(self):
        return {combatant.side for combatant, _ in self.everyone if self.is_up(combatant)}

    def foe_of(self, own):
        foes = [c for c, _ in self.everyone if c.side != own.side and self.is_up(c)]
        return self.random.choice(foes)

    def play(self):
        game = self.game
        while owed := game.owed:
            game.do(Answer(owed.origin, owed.awaited))
        if not game.in_play.round:
            game.do(RollInitiative())
        last = game.in_play.round + 99
        while len(self.standing) > 1 and game.in_play.round <= last:
            own = next(c for c, _ in self.everyone if c.id == game.in_play.turn)
            if self.is_up(own) and game.characters[own.who].senses != "stunned":
                (self.pulse if game.rules.id == "1986" else self.turn)(own)
            if len(self.standing) > 1:
                game.do(NextTurn())
        figures = {"rounds": min(last, game.in_play.round)}
        for index, side in enumerate(game.in_play.sides):
            figures[f"{side.name} wins"] = self.standing == {index}
        for combatant, character in self.everyone:
            figures[f"{character.name} down"] = not self.is_up(combatant)
            figures[f"{character.name} dead"] = is_dead(game, character)
            figures[f"{character.name} wounds"] = character.wounds
        return figures

    def turn(self, own):
        character = self.game.characters[own.who]
        if not own.actions and not (own.recovering and character.senses == "shaken"):
            self.game.do(CurrentAttack(own.who, self.foe_of(own).who, character.weapons[0].name))

    def pulse(self, own):
        game, foe = self.game, self.foe_of(own)
        while len(self.standing) > 1 and points_left(game, own := game.latest(own)) > 0:
            foe = foe if self.is_up(foe) else self.foe_of(own)
            if own.busy or not (action := self.next_action(own, foe.who)):
                return
            game.do(action)

    def next_action(self, own, foe):
        who, weapon = own.who, self.game.characters[own.who].weapons[0]
        left, wary = points_left(self.game, own), self.brawlers - {own.side}
        if weapon.melee:
            if own.posture != "standing":
                return Do(who, (Deed("rise", posture="standing"),))
            if "attack" not in own.actions:
                return FirstAttack(who, foe, weapon.name)
            return wary and not own.held and Hold(who, ("parry",))
        if weapon.jammed or weapon.fired == weapon.ammo:
            if not own.actions:
                return (Unjam if weapon.jammed else Reload)(who, weapon.name)
        elif not (wary and left == 1 and "fire" in own.actions):
            if left > 1 and own.unsteady:
                return Do(who, (Deed("recover"),))
            if left > 1 and not (own.previous in ("aim", "fire") and own.aimed_at == foe):
                return Do(who, (Deed("aim", target=foe),))
            return FirstAttack(who, foe, weapon.name, shot=Shot(self.metres))
        return wary and not own.held and own.posture == "standing" and Hold(who, ("dodge",))


def ordinary_fights(campaign, runs, metres=None):
    """Each figure's value in each fight."""
    random = Random(7)
    fights = [OrdinaryFight(campaign, random, metres).play() for _ in range(runs)]
    return {name: [fight[name] for fight in fights] for name in fights[0]}
