"""Undo steps: each holds only the fields that its command changed."""

from typing import Any

import msgspec
from msgspec import Raw, Struct

from foresight_tui.campaign.entry import Entry
from foresight_tui.campaign.record import Record
from foresight_tui.campaign.scene import Owed
from foresight_tui.campaign.state import TABLES, Draft

DEPTH = 200
# By table and id: the fields to put back, a whole record to restore, or None to delete it.
Patches = dict[str, dict[int, dict[str, Any] | None]]


class Recipe(Struct, frozen=True, omit_defaults=True):
    """Enough to run a command again with the same dice."""

    origin: int  # the serial of the step that first ran it
    line: str
    selected: int = 0
    asks: bool = False
    dice: dict[str, int] = {}
    ids: tuple[int, ...] = ()
    entries: tuple[int, ...] = ()


class Step(Struct, frozen=True, omit_defaults=True):
    label: str
    serial: int
    oldest: int  # no log entry before this one is touched
    patches: Raw  # decoded only when needed
    recipe: Recipe | None = None
    file: str = ""  # where storage has put patches too large to carry along


def patches_of(draft: Draft) -> Patches:
    """What would turn the draft back into the state that it started from."""
    patches: Patches = {}
    for name, kind in TABLES.items():
        now = draft.all(kind)
        changed = {
            id_: _patch(old, now.get(id_))
            for id_, old in draft.before.get(kind, {}).items()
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
                record = msgspec.convert({**present, **fields}, kind, str_keys=True)
                draft.write(kind, id_, record)


def step_of(label: str, serial: int, patches: Patches, recipe: Recipe | None) -> Step:
    oldest = min(patches.get("log", ()), default=serial)
    return Step(label, serial, oldest, Raw(msgspec.json.encode(patches)), recipe)


def transplant(present: Draft, old: Draft, new: Draft) -> Record | None:
    """Swap one outcome of a command for another, leaving all that has happened since.

    Returns a record that has since been changed in a way that clashes, if there is one.
    """
    for kind in (old.before.keys() | new.before.keys()) - {Entry, Owed}:
        for id_ in sorted(old.before.get(kind, {}).keys() | new.before.get(kind, {}).keys()):
            was, wanted, now = (draft.all(kind).get(id_) for draft in (old, new, present))
            if wanted == was:
                continue
            if was == now:
                present.write(kind, id_, wanted)
            elif was is None or wanted is None or now is None:
                return now or was
            else:
                fields = _differing(was, wanted)
                if set(fields) & set(_differing(was, now)):
                    return now
                present.change(now, **{field: getattr(wanted, field) for field in fields})
    return None


def _differing(first: Record, second: Record) -> list[str]:
    return [f for f in first.__struct_fields__ if getattr(first, f) != getattr(second, f)]


def _patch(old: Record | None, now: Record | None) -> dict[str, Any] | None:
    if old is None:
        return None
    fields = _differing(old, now) if now else old.__struct_fields__
    return {field: getattr(old, field) for field in fields}
