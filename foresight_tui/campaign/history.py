"""Undo steps, and the moves in them. Each holds only the fields that it changed."""

from collections.abc import Iterable
from typing import Any

import msgspec
from msgspec import Raw, Struct

from foresight_tui.campaign.record import Record
from foresight_tui.campaign.state import TABLES, Campaign, Draft, Replaced, variant

DEPTH = 200
# By table and id: the fields to put back, a whole record to restore, or None to delete it.
Patches = dict[str, dict[int, dict[str, Any] | None]]
EMPTY = Raw(b"null")


class Move(Struct, frozen=True, omit_defaults=True):
    """One action as it was played. Its parts are decoded only when needed."""

    id: int
    action: Raw = EMPTY  # none is kept for an import
    patches: Raw = EMPTY  # left out where they are the whole step's
    origin: int = 0  # for a player's answer, the move that asked for it
    asks: bool = False  # the players' own dice were waited for
    rewrites: tuple[Move, ...] = ()  # for an amendment, earlier moves as they now stand


class Step(Struct, frozen=True, omit_defaults=True):
    """One command, and one undo."""

    label: str
    serial: int  # no move of its own is older
    oldest: int  # no log entry before this one is touched
    patches: Raw
    moves: Raw = EMPTY
    rolled: int = 0  # the entry of the roll that it showed
    by: int = 0  # the PC from whose seat it came
    file: str = ""  # where storage has put it, if it is too large to carry along

    @property
    def size(self) -> int:
        return len(self.patches) + len(self.moves)


def encoded(value: object) -> Raw:
    return Raw(msgspec.json.encode(value))


def decoded(patches: Raw) -> Patches:
    return msgspec.json.decode(patches, type=Patches | None) or {}


def patches_of(campaign: Campaign, replaced: Replaced) -> Patches:
    """What would put these records back."""
    patches: Patches = {}
    for name, kind in TABLES.items():
        now = campaign.all(kind)
        changed = {
            id_: _patch(old, now.get(id_))
            for id_, old in replaced.get(kind, {}).items()
            if old != now.get(id_)
        }
        if changed:
            patches[name] = changed
    return patches


def apply(draft: Draft, patches: Patches) -> None:
    for name, changes in patches.items():
        kind = TABLES[name]
        for id_, fields in changes.items():
            if fields is None:
                draft.write(kind, id_, None)
            else:
                present = msgspec.to_builtins(draft.all(kind).get(id_)) or {}
                own = variant(draft.rules, kind)
                draft.write(kind, id_, msgspec.convert({**present, **fields}, own, str_keys=True))


def step_of(label: str, serial: int, patches: Patches, moves: Raw, rolled: int) -> Step:
    oldest = min(patches.get("log", ()), default=serial)
    return Step(label, serial, oldest, encoded(patches), moves, rolled)


def packed(moves: list[Move]) -> Raw:
    if len(moves) == 1:
        moves = [msgspec.structs.replace(moves[0], patches=EMPTY)]
    return encoded(moves)


def moves_of(step: Step) -> list[Move]:
    moves = [] if step.moves == EMPTY else msgspec.json.decode(step.moves, type=list[Move])
    if len(moves) > 1:
        return moves
    return [msgspec.structs.replace(moves[0] if moves else Move(step.serial), patches=step.patches)]


def timeline(steps: Iterable[Step]) -> Iterable[tuple[Move, Step]]:
    """From steps, newest first, to moves as they would be had nothing needed amending."""
    rewritten: dict[int, Move] = {}
    for step in steps:
        for move in reversed(moves_of(step)):
            if not move.rewrites:
                yield rewritten.pop(move.id, move), step
            for rewrite in move.rewrites:
                rewritten.setdefault(rewrite.id, rewrite)


def differing(first: Record, second: Record) -> list[str]:
    return [f for f in first.__struct_fields__ if getattr(first, f) != getattr(second, f)]


def _patch(old: Record | None, now: Record | None) -> dict[str, Any] | None:
    if old is None:
        return None
    fields = differing(old, now) if now else old.__struct_fields__
    return {field: getattr(old, field) for field in fields}
