"""The fight in play: its order, each one's state, and a cursor apart from the turn marker."""

from collections.abc import Callable

from textual.app import ComposeResult

from foresight_tui.campaign.abilities import ability_of, fatigue_points
from foresight_tui.campaign.character import Character, FirstCharacter
from foresight_tui.campaign.combatant import Combatant, CurrentCombatant, FirstCombatant
from foresight_tui.campaign.condition import conditions, death_level
from foresight_tui.campaign.fight import Fight
from foresight_tui.campaign.order import acting, declaration_order, is_down, members, turn_state
from foresight_tui.campaign.penalties import penalties
from foresight_tui.commands.parsing.names import handle
from foresight_tui.game.combat.first.action_points import points_left, speed_and_points
from foresight_tui.rules.foresight.current.rounds import NERVES
from foresight_tui.rules.ruleset import Feature
from foresight_tui.text import capital, figure, fold, joined, listing, signed
from foresight_tui.tui.lines import (
    TEXT,
    Line,
    cut,
    fit,
    marked,
    paragraph,
    rated,
)
from foresight_tui.tui.pane import Pane, Rows
from foresight_tui.tui.panes.sidebar import lately
from foresight_tui.tui.sizes import NARROW, WIDE
from foresight_tui.tui.tabs.tab import Tab
from foresight_tui.tui.widgets.boxes import Box, ListBox
from foresight_tui.wording.aliases import both_names
from foresight_tui.wording.phrases import condition_words
from foresight_tui.wording.reply import Reply
from foresight_tui.wording.warnings import DOING

_TURN_ROLES = {
    "now": "title",
    "waiting": "warning",
    "cut in on": "warning",
    "next": "accent",
    "to act": TEXT,
}
Column = tuple[str, int, Callable[[Combatant, Character], tuple[str, str]]]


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


class CombatTab(Tab):
    name, number = "combat", 3

    def fighters(self) -> list[tuple[Combatant, Character]]:
        return list(members(self.campaign, self.campaign.fight)) if self.campaign.fight else []

    def height_wanted(self) -> int:
        """The edges, the header and any line of declarations, as well as the rows."""
        return len(self.fighters()) + (4 if self.campaign.offers(Feature.PULSES) else 3)

    def _turn(self) -> tuple[int, int]:
        fight = self.campaign.fight
        return (fight.round, fight.turn) if fight else (0, 0)

    def cursor(self, pane: int) -> tuple[int, int]:
        """It goes back to the turn marker whenever that moves, by undo too."""
        ids, actor = [who.id for _, who in self.fighters()], acting(self.campaign)
        placed = self.view.fighter in ids and self.view.fighter_turn == self._turn()
        wanted = self.view.fighter if placed else actor.id if actor else 0
        return ids.index(wanted) if wanted in ids else 0, len(ids)

    def place(self, pane: int, row: int) -> None:
        self.view.fighter, self.view.fighter_turn = self.fighters()[row][1].id, self._turn()

    def selected(self) -> int:
        fighters = self.fighters()
        return fighters[self.cursor(0)[0]][1].id if fighters else super().selected()

    def follow(self, reply: Reply) -> None:
        if self.view.fighter_turn != self._turn():
            self.view.fighter = 0

    def find(self, query: str) -> None:
        names = [fold(who.name) for _, who in self.fighters()]
        if not query:
            self.view.fighter = 0
        elif found := [row for row, name in enumerate(names) if fold(query) in name]:
            self.place(0, found[0])

    def placeholders(self) -> dict[str, str]:
        """Whoever is acting cannot cut in, so with the cursor on them it is the first waiter."""
        placeholders, actor = super().placeholders(), acting(self.campaign)
        waiters = (handle(self.campaign, who) for c, who in self.fighters() if c.is_waiting)
        moved = not actor or actor.id != self.selected()
        placeholders["waiter"] = placeholders["who"] if moved else next(waiters, "")
        return placeholders

    def choose(self, space: bool) -> None:
        """Enter is left for the players' rolls, so a spare one does nothing."""
        if space and self.campaign.fight:
            self.board.run(f"show {self.placeholders()['who']}")

    def hints(self) -> tuple[str, ...]:
        fight = self.campaign.fight
        if fight and fight.round:
            return (
                "next",
                "attack",
                "wait",
                "do",
                "pre-empt",
                "hold",
                "declare",
                "react",
                "counter",
                "join",
                "leave",
            )
        if fight:
            return ("initiative", "begin", "join", "leave", "hide/reveal", "other fight")
        return ("new fight", "other fight", "damage", "counter")

    def compose(self) -> ComposeResult:
        yield ListBox(self._table, "fight")
        yield Box(self._lately, "fight-lately")

    def _lately(self, width: int) -> Pane | None:
        columns, rows = self.board.size
        if self.board.covered or columns >= WIDE or rows - self.height_wanted() < 11:
            return None
        return lately(self.campaign, width)

    def _table(self, width: int) -> Pane:
        fight, campaign = self.campaign.fight, self.campaign
        others = [each.name for each in campaign.all(Fight).values() if each is not fight]
        if fight is None:
            texts = [
                f" No fight is on. {self.key('new fight')} starts one, such as: party vs guard 5"
            ]
            if others:
                texts.append(f" {self.key('other fight')} goes back to {listing(others, 'or')}.")
            return Pane("Combat", [row for text in texts for row in paragraph(text, width)])
        fighters, at = self.fighters(), self.cursor(0)[0]
        above = self._declarations(fight, width)
        columns = self._columns(fight, fighters, width)
        header = [
            ("   " + "".join(cut(title, size) for title, size, _ in columns) + "State", "muted")
        ]
        rows = Rows(
            len(fighters), lambda n: self._row(fight, *fighters[n], columns, width, n, n == at)
        )
        stage = (
            f"{campaign.rules.round_word} {fight.round}"
            if fight.round
            else f"{self.board.keymap.key_for_command(campaign.rules, self.name, 'init')} begins it"
        )
        lasting = [f"{e.name} to {e.last_round}" for e in fight.effects if not e.who]
        note = f"also {listing(others, most=2)}" if others else ""
        title = joined(fight.name, stage, *lasting)
        return Pane(title, rows, note, True, head=[*above, header], cursor=at)

    def _declarations(self, fight: Fight, width: int) -> list[Line]:
        sides = [f"{fight.sides[n].name} QR{quality}" for n, quality in declaration_order(fight)]
        if sides and self.campaign.owed and self.campaign.owed.fight:
            sides = ["once every side has rolled"]
        return [[(" Declare: ", "muted"), *rated(", then ".join(sides))]] if sides else []

    def _columns(
        self, fight: Fight, fighters: list[tuple[Combatant, Character]], width: int
    ) -> list[Column]:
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
        """What their condition costs a physical task."""
        total = sum(
            m.value
            for m in penalties(self.campaign, character, ability_of(self.campaign, character, "ST"))
        )
        return (signed(total), "bad") if total else ("", TEXT)

    def _row(
        self,
        fight: Fight,
        combatant: Combatant,
        character: Character,
        columns: list[Column],
        width: int,
        index: int,
        chosen: bool,
    ) -> Line:
        line: Line = [
            ("▶" if combatant.id == fight.turn else " ", "title"),
            ("▸ " if chosen else "  ", "accent"),
        ]
        for _, size, cell in columns:
            text, role = cell(combatant, character)
            line.append((cut(text, size - 1) + " ", role))
        state = [
            (f"{text} ", role) for text, role in self._state(fight, combatant, character) if text
        ]
        return marked(fit([*line, *state], width), chosen, f"row:0:{index}")

    def _state(self, fight: Fight, combatant: Combatant, character: Character) -> Line:
        campaign = self.campaign
        state: Line = [("hidden" if character.hidden else "", "warning")]
        state += [
            (f"{e.name}{f' {signed(e.value)}' if e.value else ''} to {e.last_round}", "accent")
            for e in fight.effects
            if e.who == character.id
        ]
        if not campaign.offers(Feature.QUALITY):
            return [*state, (", ".join(condition_words(campaign, character)), TEXT)]
        state[1:1] = [(capital(word), "bad") for word in conditions(campaign, character)]
        if isinstance(combatant, FirstCombatant):
            return [*state, *_pulse_state(combatant)]
        combatant = combatant.of(CurrentCombatant)
        if fight.round == 1 and combatant.acted != 1 and not conditions(campaign, character):
            state.append((NERVES.get(combatant.quality, ""), "muted"))
        if combatant.id == fight.turn and combatant.actions:
            state.append((f"used {', '.join(combatant.actions)}", "muted"))
        return [*state, (combatant.trigger, TEXT)]
