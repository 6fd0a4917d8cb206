"""The fight in play: its order, each one's state, and a cursor apart from the turn marker."""

from functools import cached_property

from textual.app import ComposeResult
from textual.containers import Vertical

from foresight_tui.campaign.chases import tracks_in_play
from foresight_tui.campaign.effects import effect_text, effects_on
from foresight_tui.campaign.fight import Fight
from foresight_tui.campaign.order import acting, is_down, members
from foresight_tui.campaign.state import Campaign
from foresight_tui.commands.parsing.names import handle
from foresight_tui.rules.arithmetic import clamp
from foresight_tui.rules.ruleset import Feature
from foresight_tui.text import fold, joined, listing
from foresight_tui.tui.keymap import MOVES
from foresight_tui.tui.lines import (
    Line,
    paragraph,
)
from foresight_tui.tui.pane import Pane, Paragraphs, Rows
from foresight_tui.tui.panes.declarations import declared
from foresight_tui.tui.panes.fight_table import FightTable
from foresight_tui.tui.panes.fighter import Fighter, Matchup, card, small_card, target_card
from foresight_tui.tui.panes.forecast import RunningForecast
from foresight_tui.tui.panes.sidebar import lately, party, scene
from foresight_tui.tui.panes.tracks import track_rows
from foresight_tui.tui.sizes import TALL, WIDE
from foresight_tui.tui.tabs.notes.tab import notes_tab
from foresight_tui.tui.tabs.tab import Tab
from foresight_tui.tui.widgets.boxes import Box, ListBox
from foresight_tui.tui.widgets.pages import Page
from foresight_tui.wording.reply import Reply

FOR_LATELY = 9  # rows that it needs beyond the table: the frame's, and its own
SMALL_CARD = 4
USUAL_WIDTH = 76  # inside a pane
RESULTS_PAGE = 3
LONGEST_MESSAGE = 4  # lines, past which results have a pane


class CombatTab(Tab):
    name = "combat"
    _sorted: tuple[Campaign | None, list[Fighter], int] = (None, [], 0)
    _rows: dict[int, int]  # by character
    _matched: Matchup | None = None
    _results: tuple[Campaign | None, list[str]] = (None, [])
    _first_result = 0  # of those on show

    def fighters(self) -> list[Fighter]:
        """In order, but with the fallen NPCs last. A fallen PC still needs watching."""
        campaign, fight = self.campaign, self.campaign.fight
        if self._sorted[0] is not campaign:
            standing, fallen = list[Fighter](), list[Fighter]()
            for combatant, who in members(campaign, fight) if fight else ():
                stays = who.kind == "pc" or (fight and combatant.id == fight.turn)
                folds = not stays and is_down(campaign, combatant, who)
                (fallen if folds else standing).append((combatant, who))
            if len(fallen) == 1 and fight:  # folding it would save nothing
                standing, fallen = list(members(campaign, fight)), []
            self._sorted = (campaign, [*standing, *fallen], len(standing))
            self._rows = {who.id: row for row, (_, who) in enumerate(self._sorted[1])}
        return self._sorted[1]

    def _listed(self) -> int:
        """How many have a row of their own. The fallen unfold while the cursor is among them."""
        everyone, standing = len(self.fighters()), self._sorted[2]
        return everyone if self.cursor(0)[0] >= standing else standing

    def height_wanted(self) -> int:
        """The edges, the header and any line of declarations, as well as the rows."""
        rows = min(len(self.fighters()), self._listed() + 1) + len(self._tracks(self.board.size[0]))
        return rows + (4 if self.campaign.offers(Feature.PULSES) else 3)

    def _tracks(self, width: int) -> list[Line]:
        if not tracks_in_play(self.campaign):
            return []
        who = self.selected()
        return track_rows(self.board.desk, who, width, self.board.size[1] >= TALL)

    def _turn(self) -> tuple[int, int]:
        fight = self.campaign.fight
        return (fight.round, fight.turn) if fight else (0, 0)

    def cursor(self, pane: int) -> tuple[int, int]:
        """It goes back to the turn marker whenever that moves, by undo too."""
        total, actor = len(self.fighters()), acting(self.campaign)
        placed = self.view.fighter in self._rows and self.view.fighter_turn == self._turn()
        wanted = self.view.fighter if placed else actor.id if actor else 0
        return self._rows.get(wanted, 0), total

    def place(self, pane: int, row: int) -> None:
        self.view.fighter, self.view.fighter_turn = self.fighters()[row][1].id, self._turn()

    def selected(self) -> int:
        fighters = self.fighters()
        return fighters[self.cursor(0)[0]][1].id if fighters else super().selected()

    @cached_property
    def forecast(self) -> RunningForecast:
        return RunningForecast(self.board.desk)

    def work(self) -> bool:
        shown = self.forecast.note
        worked = self.forecast.work()
        self.board.unseen = worked and self.forecast.note == shown
        return worked

    def follow(self, reply: Reply) -> None:
        self.forecast.recheck_setting()
        if self.view.fighter_turn != self._turn():
            self.view.fighter = 0
        lines, self._results = reply.text.splitlines(), (None, [])
        is_ours = (
            self.board.tab is self and self.campaign.fight and not (reply.title or reply.brief)
        )
        if is_ours and len(lines) > LONGEST_MESSAGE:
            # With something brief to say, the board opens no page over the table.
            self._results, reply.brief = (self.campaign, lines), lines[-1]
            self._first_result = 0

    def move(self, across: int, down: int) -> None:
        """PageUp and PageDown go through the results, while there are some."""
        campaign, lines = self._results
        if campaign is self.campaign and abs(down) == MOVES["pagedown"][1]:
            step = RESULTS_PAGE if down > 0 else -RESULTS_PAGE
            self._first_result = clamp(self._first_result + step, 0, len(lines) - RESULTS_PAGE)
        else:
            super().move(across, down)

    def find(self, query: str) -> None:
        names = [fold(who.name) for _, who in self.fighters()]
        if not query:
            self.view.fighter, self._results = 0, (None, [])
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
                *(["manoeuvre"] if tracks_in_play(self.campaign) else []),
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
        return ("new fight", "chase", "other fight", "damage", "counter")

    def compose(self) -> ComposeResult:
        yield Vertical(
            Box(self._results_beside, "fight-results"),
            ListBox(self._table, "fight"),
            Box(self._declared, "declared"),
            Box(self._lately, "fight-lately"),
        )
        yield Box(self._small_card, "small-card")

    def side(self) -> Page | None:
        return ("fight-side", self._compose_side) if self.fighters() else None

    def _compose_side(self) -> ComposeResult:
        yield Box(self._card, "card", "fits")
        yield Box(self._target, "target", "fits")
        yield Box(self._scene, None, "fits tall-only")
        yield Box(self._party, None, "tall-only")

    def _has_notes(self, width: int) -> bool:
        """They take the place of the scene and the party."""
        return notes_tab(self.board).section_pane(width) is not None

    def _scene(self, width: int) -> Pane | None:
        return None if self._has_notes(width) else scene(self.campaign, width)

    def _party(self, width: int) -> Pane | None:
        return None if self._has_notes(width) else party(self.campaign, width)

    def _matchup(self) -> Matchup | None:
        if not (fighters := self.fighters()):
            return None
        fighter, known = fighters[self.cursor(0)[0]], self._matched
        if not known or known.campaign is not self.campaign or known.combatant is not fighter[0]:
            self._matched = Matchup(self.board.desk, fighter, fighters)
        return self._matched

    def _is_acting(self, matchup: Matchup) -> bool:
        return matchup.combatant.id == self._turn()[1]

    def _card(self, width: int) -> Pane | None:
        matchup = self._matchup()
        return card(matchup, width, self._is_acting(matchup)) if matchup else None

    def _target(self, width: int) -> Pane | None:
        matchup = self._matchup()
        if pane := target_card(matchup, width) if matchup else None:
            pane.grows = self.board.size[1] < TALL or self._has_notes(width)
        return pane

    def _small_card(self, width: int) -> Pane | None:
        matchup = self._matchup()
        return small_card(matchup, width, self._is_acting(matchup)) if matchup else None

    def _results_pane(self, width: int) -> Pane | None:
        """Until anything else happens."""
        campaign, lines = self._results
        if campaign is not self.campaign:
            return None
        rows = Paragraphs(len(lines), lambda n: paragraph(lines[n], width, indent="  "))
        return Pane("What happened", rows, "PgDn scrolls · Esc closes", top=self._first_result)

    def _results_beside(self, width: int) -> Pane | None:
        return None if self._has_room_below() else self._results_pane(width)

    def _declared(self, width: int) -> Pane | None:
        room = self.board.size[1] - self.height_wanted() - FOR_LATELY - SMALL_CARD
        return declared(self.campaign, width, room, self.selected())

    def _has_room_below(self) -> bool:
        """For Lately, or for as many results as there are."""
        needed = FOR_LATELY if self.board.size[0] >= WIDE else FOR_LATELY + SMALL_CARD
        if self._results[0] is self.campaign:
            needed += len(self._results[1])
        if said := self._declared(min(self.board.size[0], USUAL_WIDTH)):
            needed += said.height + 2
        return self.board.size[1] - self.height_wanted() >= needed

    def _lately(self, width: int) -> Pane | None:
        if not self._has_room_below() or (self.board.size[0] >= WIDE and not self.fighters()):
            return None
        return self._results_pane(width) or lately(self.campaign, width)

    def _table(self, width: int) -> Pane:
        fight, campaign = self.campaign.fight, self.campaign
        others = [each.name for each in campaign.all(Fight).values() if each is not fight]
        if fight is None:
            texts = [
                f" No fight is on. {self.key('new fight')} starts one, such as: party vs guard 5"
            ]
            if others:
                texts.append(f" {self.key('other fight')} goes back to {listing(others, 'or')}.")
            return Pane(
                "Combat",
                [row for text in texts for row in paragraph(text, width)],
                grows=not self._lately(width),
            )
        fighters, at = self.fighters(), self.cursor(0)[0]
        table, listed = FightTable(campaign, fight, fighters, width), self._listed()
        rows = Rows(
            min(len(fighters), listed + 1),
            lambda n: table.row(n, n == at) if n < listed else table.folded(listed),
        )
        stage = (
            f"{campaign.rules.round_word} {fight.round}"
            if fight.round
            else f"{self.board.keymap.key_for_command(campaign.rules, self.name, 'init')} begins it"
        )
        lasting = [effect_text(campaign, effect) for effect in effects_on(campaign, 0)]
        note = joined(self.forecast.note, f"also {listing(others, most=2)}" if others else "")
        title = joined(fight.name, stage, *lasting)
        grows = not self._has_room_below()
        return Pane(
            title,
            rows,
            note,
            focused=True,
            grows=grows,
            head=[*self._tracks(width), *table.head()],
            cursor=at,
        )
