"""One player's desk.

A line is read by the GM's own commands, but against the table as that player knows it. The actions
that come of it are then checked, and played on the real campaign.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from random import Random

from msgspec.structs import replace

from foresight_tui.campaign.character import Character
from foresight_tui.campaign.entry import Entry
from foresight_tui.campaign.order import combatant_of
from foresight_tui.campaign.players_table import players_table
from foresight_tui.campaign.state import Campaign
from foresight_tui.commands.desk import Desk, all_present
from foresight_tui.commands.play import Play
from foresight_tui.errors import Refusal
from foresight_tui.game.game import Action
from foresight_tui.game.permission import objection
from foresight_tui.game.scene import Remember
from foresight_tui.game.seats import in_the_open, opposed
from foresight_tui.game.tasks import RollTask
from foresight_tui.storage.saves import Saves
from foresight_tui.storage.seats import Seats
from foresight_tui.storage.store import Store
from foresight_tui.text import fold, quote
from foresight_tui.wording.reply import Outlook, Reply
from foresight_tui.wording.seat_replies import OBJECTIONS, outlook_at_seat, reply_at_seat

MOST_CHANGES = 60  # in a minute
GONE = "This seat's character is no longer in the game. Ask the GM."
FAULT = "Something went wrong. Tell the GM."  # a fault's own words could hold anything
_BY_ID = re.compile(r"id=([0-9]{1,12})")


class SaidToSeat(Refusal):
    """A refusal that was worded for the player."""


@contextmanager
def discreetly(
    instead: str = "The game cannot be read or saved just now. Tell the GM.",
) -> Iterator[None]:
    """Around all that touches the real campaign, whose refusals may name anything."""
    try:
        yield
    except SaidToSeat:
        raise
    except (Refusal, OSError) as refusal:
        raise SaidToSeat(instead) from refusal


def pc_called(campaign: Campaign, name: str) -> Character:
    """Only PCs are looked at, so that a wrong name says nothing of anyone else."""
    if by_id := _BY_ID.fullmatch(name):
        if (pc := campaign.characters.get(int(by_id[1]))) and pc.kind == "pc":
            return pc
        raise SaidToSeat(GONE)
    pcs = {row.id: campaign.characters[row.id] for row in campaign.roster.pcs}
    among = Campaign(campaign.rules, {**campaign.tables, Character: pcs}, 0).roster
    if len(found := among.matching(fold(name))) != 1:
        raise SaidToSeat(f"{quote(name)} is not the name of one PC in this campaign.")
    return pcs[found[0]]


class Reading(Play):
    """Keeps the actions of a line, and plays none."""

    def __init__(self, seat: Seat) -> None:
        super().__init__(seat.table, Random(0), seat.desk.catalogue, seat.who)
        self.seat = seat
        self.actions: list[Action] = []

    def do(self, action: Action) -> None:
        if isinstance(action, Remember):
            return  # a player's names for modifiers would overwrite the GM's
        if isinstance(action, RollTask) and not action.asked:
            action = in_the_open(action)
        self.actions.append(self.seat.signed(self.with_typed(action) if action.rolls else action))


class Seat:
    def __init__(
        self, saves: Saves, campaign: str | None, who: str, seed: int | None = None
    ) -> None:
        with discreetly("That campaign cannot be opened. `foresight list` tells its GM why."):
            folder = saves.find(saves.last() if campaign is None else campaign)
            self.desk = Desk(saves, Store(folder, mends=False), seed, asks=True)
        self.who = pc_called(self.desk.campaign, who).id
        self.desk.seat, self.seats = self.who, Seats(folder)
        self._pages: dict[str, list[tuple[Entry, str]]] = {}  # sealed, so they never change
        self._table: tuple[Campaign, Campaign] | None = None

    def refresh(self) -> bool:
        with discreetly():
            return self.desk.store.refresh()

    @property
    def table(self) -> Campaign:
        real = self.desk.campaign
        if not self._table or self._table[0] is not real:
            pc_called(real, f"id={self.who}")
            kept = self._table[1] if self._table and real.stands_as(self._table[0]) else None
            self._table = real, kept or players_table(real, self.who)
        return self._table[1]

    @property
    def character(self) -> Character:
        return self.table.characters[self.who]

    @property
    def has_turn(self) -> bool:
        own, fight = combatant_of(self.table, self.who), self.table.fight
        return bool(own and fight and fight.turn == own.id)

    def signed[A: Action](self, action: A) -> A:
        """As this player's, if they may do it."""
        action = replace(action, by=self.who, typed=bool(action.dice.faces or action.dice.typed))
        self.check(action)
        return action

    def check(self, action: Action) -> None:
        pc_called(self.desk.campaign, f"id={self.who}")
        if reason := objection(self.desk.campaign, action):
            raise SaidToSeat(OBJECTIONS[reason])

    def read(self, handler: Callable[[Play], None]) -> list[Action]:
        handler(reading := Reading(self))
        return reading.actions

    def foresee(self, action: Action, really: bool = False) -> Outlook | None:
        """A roll that the GM or the game has set up needs the real campaign."""
        play = self.desk.new_play(None if really else self.table, previewing=True)
        with discreetly():
            outlook = self.desk.foresee(play, lambda play: play.do(action))
        return outlook and outlook_at_seat(self.table, action, outlook)

    def do(self, actions: list[Action]) -> Reply:
        def commit() -> Reply:
            play = self.desk.new_play()
            # Again, since the game may have moved on while the lock was waited for.
            for action in actions:
                self.check(action)
            for action in actions:
                play.game.do(opposed(play.campaign, action))
            return self.desk.commit(play)

        return self.change(actions[-1], commit)

    def change(self, action: Action, commit: Callable[[], Reply]) -> Reply:
        """The count comes before the lock, so that a flood never keeps the GM waiting."""
        self._check_pace()
        table = self.table
        with discreetly(), self.desk.store.transaction():
            self._check_pace()
            before = self.desk.campaign.all(Entry)
            self.seats.note_change(self.who)
            with discreetly("That cannot be done just now. Ask the GM."), all_present():
                gms_reply = commit()
            log = self.desk.campaign.all(Entry).values()
            news = [entry for entry in log if before.get(entry.id) != entry]
        return reply_at_seat(table, action, news, gms_reply)

    def _check_pace(self) -> None:
        if len(self.seats.changes_this_minute(self.who)) >= MOST_CHANGES:
            raise SaidToSeat(f"A seat can make {MOST_CHANGES} changes in a minute. Wait a little.")

    def story(self, at_least: int) -> list[tuple[Entry, str]]:
        """Oldest first. Sealed pages are read only as far back as is needed."""

        def heard(entries: list[Entry]) -> list[tuple[Entry, str]]:
            return [(entry, line) for entry in entries if (line := entry.heard_by(self.who))]

        store = self.desk.store
        found = [heard(list(store.campaign.all(Entry).values()))]
        with discreetly():
            for name in reversed(store.sealed):
                if sum(map(len, found)) >= at_least:
                    break
                if name not in self._pages:
                    self._pages[name] = heard(store.page(name))
                found.append(self._pages[name])
        return [each for page in reversed(found) for each in page]
