"""Adding, changing, copying and removing characters."""

import re
from typing import Any, Literal

import msgspec
from msgspec.structs import replace

from foresight_tui.campaign.character import Character, put_named, without_named
from foresight_tui.campaign.combatant import Combatant
from foresight_tui.campaign.editing import Editor
from foresight_tui.campaign.owed import Owed
from foresight_tui.campaign.roster import label_prefix
from foresight_tui.campaign.seen import Seen
from foresight_tui.campaign.stock import stock_template
from foresight_tui.game.combat.fights import muster
from foresight_tui.game.combat.turn_order import start_if_ready
from foresight_tui.game.events import Event
from foresight_tui.game.game import Action, Game
from foresight_tui.game.secrets import alter, clear_away, keep_former_name, keep_untold
from foresight_tui.text import fold

type Edits = tuple[tuple[str, str], ...]  # the sheet's own keys, with values as `set` takes them


def _edited(game: Game, character: Character, edits: Edits) -> Character:
    editor = Editor(game)
    for key, value in edits:
        if key == "name":
            character = replace(character, name=value, template="")
        else:
            character = editor.apply(character, key, editor.outright(character, key, value))
    return character


def save_sheet(game: Game, character: Character) -> None:
    """A template's edits reach its copies in fights not yet begun, unless they have their own."""
    old = game.characters.get(character.id)
    if character.in_party != bool(old and old.in_party):
        muster(game, character)
    if old is None:
        game.put(character)
        return
    if old.sheet != character.sheet:
        character = replace(character, follows=0)
        if old.kind == "template":
            for copy in [each for each in game.characters.values() if each.follows == old.id]:
                game.put(copy.with_sheet_of(character))
    if old.name != character.name and character.alias:
        keep_former_name(game, old)
    # Someone who is given a name of their own is known by it.
    if old.name != character.name and (seen := game.all(Seen).get(old.id)):
        keep_untold(game, old.id, game.change(seen, label="", template="").condition)
    alter(game, character)


class Added(Event, frozen=True):
    who: int
    in_passing: bool


class Add(Action, frozen=True):
    name: str
    edits: Edits = ()
    in_passing: bool = False  # a line about something else named them

    def play(self, game: Game) -> None:
        blank = game.blank(game.new_id(Character), self.name)
        save_sheet(game, _edited(game, blank, self.edits))
        game.emit(Added(blank.id, self.in_passing))


class AddStock(Action, frozen=True):
    template: str

    def play(self, game: Game) -> None:
        game.put(stock_template(game, self.template, game.new_id(Character)))


class Edited(Event, frozen=True):
    old: Character


class Edit(Action, frozen=True):
    who: int
    edits: Edits

    def play(self, game: Game) -> None:
        old = game.character(self.who)
        save_sheet(game, _edited(game, old, self.edits))
        game.emit(Edited(old))


class Equip(Action, frozen=True):
    who: int
    slot: Literal["weapons", "armour"]
    name: str
    changes: dict[str, Any] | None  # to what they carry, or to the stock; None takes it away

    def play(self, game: Game) -> None:
        old = game.character(self.who)
        carried = getattr(old, self.slot)
        if self.changes is None:
            carried = without_named(carried, self.name)
        else:
            stock = game.book.weapons if self.slot == "weapons" else game.book.armours
            known = {item.name: item for item in (*stock, *carried)}.get(self.name)
            fields = msgspec.to_builtins(known) if known else {"name": self.name}
            item = msgspec.convert(fields | msgspec.to_builtins(self.changes), type(stock[0]))
            carried = put_named(carried, item)
        save_sheet(game, replace(old, **{self.slot: carried}))
        game.emit(Edited(old))


class BringIn(Action, frozen=True):
    """An import. Newcomers have no id yet."""

    characters: tuple[Character, ...]
    changed: int = 0
    unchanged: int = 0

    stored = False

    def play(self, game: Game) -> None:
        for each in self.characters:
            save_sheet(game, each if each.id else replace(each, id=game.new_id(Character)))
        game.emit(self)


class Remove(Action, frozen=True):
    who: tuple[int, ...]

    def play(self, game: Game) -> None:
        everyone, gone = [game.character(who) for who in self.who], set(self.who)
        game.emit(self)
        for combatant in [each for each in game.all(Combatant).values() if each.who in gone]:
            game.change(combatant, out="left")
        game.drop_each(Owed, lambda owed: set(owed.whom) <= gone)
        start_if_ready(game)
        for character in everyone:
            clear_away(game, character)


class Spawned(Event, frozen=True):
    template: int
    copies: list[int]


class Spawn(Action, frozen=True):
    template: int
    number: int
    hidden: bool = False
    for_fight: bool = False  # the template's edits reach them until it begins

    def play(self, game: Game) -> None:
        template = game.character(self.template)
        barred = {
            found[1]
            for each in game.characters.values()
            if each.template not in ("", template.name)
            and (found := re.fullmatch(r"(\D+)[0-9]+", each.name))
        }
        prefix = label_prefix(template.name, barred)
        taken = (
            row.name[len(fold(prefix)) :] for row in game.roster.rows if row.stem == fold(prefix)
        )
        first = max((int(digits) for digits in taken if digits), default=0) + 1
        blank = replace(
            template,
            kind="npc",
            template=template.name,
            absent=False,
            hidden=self.hidden or template.hidden,
            follows=template.id if self.for_fight and template.kind == "template" else 0,
        )
        copies = [
            game.put(replace(blank, id=game.new_id(Character), name=f"{prefix}{n}")).id
            for n in range(first, first + self.number)
        ]
        if not self.for_fight:
            game.emit(Spawned(template.id, copies))
