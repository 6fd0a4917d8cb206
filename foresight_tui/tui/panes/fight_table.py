"""The order of a fight as a table, with the columns that its rule set has."""

from collections import Counter
from collections.abc import Callable

from foresight_tui.campaign.abilities import ability_of, fatigue_points
from foresight_tui.campaign.character import Character, FirstCharacter
from foresight_tui.campaign.combatant import Combatant, CurrentCombatant, FirstCombatant
from foresight_tui.campaign.condition import all_conditions, conditions, death_level
from foresight_tui.campaign.effects import (
    AnyEffect,
    effect_modifiers,
    effect_text,
    effect_title,
    effects_on,
)
from foresight_tui.campaign.fight import Effect, Fight
from foresight_tui.campaign.order import declaration_order, is_down, turn_state
from foresight_tui.campaign.penalties import penalties
from foresight_tui.campaign.state import Campaign
from foresight_tui.game.combat.first.action_points import points_left, speed_and_points
from foresight_tui.rules.foresight.current.rounds import NERVES
from foresight_tui.rules.ruleset import Feature
from foresight_tui.text import capital, figure, joined, signed
from foresight_tui.tui.lines import (
    TEXT,
    Line,
    cut,
    fit,
    marked,
    rated,
)
from foresight_tui.tui.panes.fighter import Fighter
from foresight_tui.tui.panes.tracks import chase_state
from foresight_tui.tui.sizes import NARROW
from foresight_tui.wording.aliases import both_names
from foresight_tui.wording.phrases import condition_words
from foresight_tui.wording.warnings import DOING

MOST_NAMED = 20
_TURN_ROLES = {
    "now": "title",
    "waiting": "warning",
    "cut in on": "warning",
    "next": "accent",
    "to act": TEXT,
}
type Column = tuple[str, int, Callable[[Combatant, Character], tuple[str, str]]]


def _ammunition(combatant: Combatant, character: Character) -> tuple[str, str]:
    """What is left in the gun that they last used, or else in their first."""
    guns = [weapon for weapon in character.of(FirstCharacter).weapons if weapon.ammo]
    if not guns:
        return "", TEXT
    gun = next((each for each in guns if each.name == combatant.of(FirstCombatant).weapon), guns[0])
    if gun.jammed:
        return "jam", "bad"
    left = max(0, gun.ammo - gun.fired)
    return str(left), TEXT if left else "bad"


def _pulse_state(combatant: FirstCombatant) -> Line:
    """1986: what their last actions have left behind, then what they have declared."""
    return [
        ("" if combatant.posture == "standing" else combatant.posture, TEXT),
        ("evading" if "evade" in combatant.actions else "", TEXT),
        (f"holds {', '.join(combatant.held)}" if combatant.held else "", "warning"),
        ({"aim": "aiming", "bead": "bead"}.get(combatant.previous, ""), "accent"),
        (
            f"{capital(DOING[combatant.busy.action])} to {combatant.busy.until}"
            if combatant.busy
            else "",
            "accent",
        ),
        (f"“{combatant.intent}”" if combatant.intent else "", TEXT),
        ("unsteady" if combatant.unsteady else "", "muted"),
    ]


def _lasting(campaign: Campaign, effect: AnyEffect) -> str:
    if isinstance(effect, Effect):
        return f"{effect_title(effect)} to {effect.last_round}"
    return effect_text(campaign, effect)


class FightTable:
    def __init__(
        self, campaign: Campaign, fight: Fight, fighters: list[Fighter], width: int
    ) -> None:
        self.campaign, self._fight, self._fighters, self._width = campaign, fight, fighters, width
        self._chosen = self._columns(fight, fighters, width)

    def head(self) -> list[Line]:
        titles = "".join(cut(title, size) for title, size, _ in self._chosen)
        return [*self._declarations(self._fight), [(f"   {titles}State", "muted")]]

    def row(self, index: int, chosen: bool) -> Line:
        combatant, character = self._fighters[index]
        line: Line = [
            ("▶" if combatant.id == self._fight.turn else " ", "title"),
            ("▸ " if chosen else "  ", "accent"),
        ]
        for _, size, cell in self._chosen:
            text, role = cell(combatant, character)
            line.append((cut(text, size - 1) + " ", role))
        state = self._state(self._fight, combatant, character)
        line += [(f"{text}  ", role) for text, role in state if text]
        return marked(fit(line, self._width), chosen, f"row:0:{index}")

    def folded(self, first: int) -> Line:
        """One row for all from this one on."""
        fallen = self._fighters[first:]
        ways = Counter(combatant.out or "down" for combatant, _ in fallen)
        names = ", ".join(both_names(self.campaign, who) for _, who in fallen[:MOST_NAMED])
        text = joined(*(f"{number} {way}" for way, number in ways.items()))
        return marked([(f"   {text}", TEXT), (f"  {names}", "muted")], False, f"row:0:{first}")

    def _declarations(self, fight: Fight) -> list[Line]:
        sides = [f"{fight.sides[n].name} QR{quality}" for n, quality in declaration_order(fight)]
        if sides and self.campaign.owed and self.campaign.owed.fight:
            sides = ["once every side has rolled"]
        return [[(" Declare: ", "muted"), *rated(", then ".join(sides))]] if sides else []

    def _columns(self, fight: Fight, fighters: list[Fighter], width: int) -> list[Column]:
        campaign = self.campaign
        names = (
            min(width // 5, max((len(both_names(campaign, who)) for _, who in fighters), default=0))
            + 2
        )

        def name(combatant: Combatant, character: Character) -> tuple[str, str]:
            down = is_down(campaign, combatant)
            role = "muted" if down else "strong" if character.kind == "pc" else TEXT
            return both_names(campaign, character), role

        def turn(combatant: Combatant, _: Character) -> tuple[str, str]:
            state = turn_state(campaign, fight, combatant)
            return state.replace("lying in wait", "in ambush"), _TURN_ROLES.get(state, "muted")

        def initiative(combatant: Combatant, _: Character) -> tuple[str, str]:
            quality = combatant.of(CurrentCombatant).quality
            return (f"QR{quality}", f"qr{quality}") if quality else ("", TEXT)

        def speed(combatant: Combatant, _: Character) -> tuple[str, str]:
            own = combatant.of(FirstCombatant)
            now = own.speed if fight.round else speed_and_points(campaign, own)[0]
            return figure(now), TEXT

        roomy, surrendered = width + 3 >= NARROW, any(c.out == "surrendered" for c, _ in fighters)
        columns: list[Column] = [("Who", max(6, names), name)]
        if not campaign.offers(Feature.QUALITY) or len(fight.sides) > 2 or width > 84:
            columns.append(("Side", 7, lambda c, _: (fight.sides[c.side].name, "muted")))
        if campaign.offers(Feature.ROUNDS):
            columns.append(("Init", 5, initiative))
        if campaign.offers(Feature.PULSES):
            columns += [("Spd", 4, speed), ("AP", 5, lambda c, _: self._points(fight, c))]
        columns.append(("Turn", 12 if surrendered else 10, turn))
        if campaign.offers(Feature.QUALITY):
            columns += [self._wounds(roomy), ("EF", 4, lambda _, who: self._total(who))]
        if campaign.offers(Feature.ROUNDS) and roomy:
            columns.append(
                (
                    "Reacts",
                    7,
                    lambda c, _: (
                        str(c.of(CurrentCombatant).reactions_in(fight.round) or ""),
                        TEXT,
                    ),
                )
            )
        if campaign.offers(Feature.STAMINA) and roomy:
            columns.append(("Fat", 4, lambda _, who: (figure(fatigue_points(campaign, who)), TEXT)))
            columns.append(("Ammo", 5, _ammunition))
        return columns

    def _wounds(self, roomy: bool) -> Column:
        """A track of boxes, or just the level where there is no room."""
        boxes = min(8, death_level(self.campaign))

        def cell(_: Combatant, who: Character) -> tuple[str, str]:
            track = ("■" * who.wounds + "·" * boxes)[:boxes]
            return track if roomy else str(who.wounds or "·"), "bad" if who.wounds else "muted"

        return ("Wounds", max(7, boxes + 1), cell) if roomy else ("W", 2, cell)

    def _points(self, fight: Fight, combatant: Combatant) -> tuple[str, str]:
        allowance = speed_and_points(self.campaign, combatant)[1]
        left = (
            points_left(self.campaign, combatant) if combatant.reached == fight.round else allowance
        )
        return f"{figure(left)}/{allowance}", "bad" if left < 0 else TEXT

    def _total(self, character: Character) -> tuple[str, str]:
        """What their condition and their effects do to a physical task."""
        campaign = self.campaign
        costs = penalties(campaign, character, ability_of(campaign, character, "ST"))
        total = sum(each.value for each in (*costs, *effect_modifiers(campaign, character.id)))
        return (signed(total), "bad" if total < 0 else TEXT) if total else ("", TEXT)

    def _state(self, fight: Fight, combatant: Combatant, character: Character) -> Line:
        campaign = self.campaign
        state: Line = [("hidden" if character.hidden else "", "warning")]
        state += [(_lasting(campaign, e), "accent") for e in effects_on(campaign, character.id)]
        if not campaign.offers(Feature.QUALITY):
            return [*state, (", ".join(condition_words(campaign, character)), TEXT)]
        state[1:1] = [(capital(word), "bad") for word in all_conditions(campaign, character)]
        if isinstance(combatant, FirstCombatant):
            return [*state, *_pulse_state(combatant)]
        combatant = combatant.of(CurrentCombatant)
        state += chase_state(campaign, character.id)
        rolled = fight.round == 1 or campaign.scene.house.initiative_every_round
        if rolled and combatant.acted != fight.round and not conditions(campaign, character):
            state.append((NERVES.get(combatant.quality, ""), "muted"))
        if combatant.id == fight.turn and combatant.actions:
            state.append((f"used {', '.join(combatant.actions)}", "muted"))
        return [*state, (combatant.trigger, TEXT)]
