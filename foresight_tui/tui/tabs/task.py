"""The Task tab for ForeSight: who, which ability, and modifiers by hotkey."""

from itertools import islice
from typing import Literal, NamedTuple

from msgspec.structs import astuple

from foresight_tui.campaign.abilities import ability_of, skill_names
from foresight_tui.commands.parsing.modifiers import remembered
from foresight_tui.commands.parsing.terms import STAKES, TASK_KEYWORDS, take_terms
from foresight_tui.commands.registry import command, find
from foresight_tui.commands.words import Words, spelled
from foresight_tui.errors import Refusal
from foresight_tui.rules.arithmetic import clamp
from foresight_tui.rules.foresight.circumstances import circumstances
from foresight_tui.rules.foresight.task import UNNAMED, Modifier, Task, modifiers_of
from foresight_tui.rules.ruleset import Feature
from foresight_tui.text import figure, joined, matching, signed
from foresight_tui.tui.lines import TEXT, Line, spread
from foresight_tui.tui.pane import Pane
from foresight_tui.tui.panes.lists import list_pane
from foresight_tui.tui.tabs.composer import ComposerTab, composer_tab, on_task
from foresight_tui.tui.tabs.tab import Host
from foresight_tui.tui.widgets.boxes import ListBox
from foresight_tui.wording.reply import Outlook

WHO, ABILITY, MODIFIERS = range(3)
MOST_REMEMBERED = 20
_MARKS = {"base": " ", "automatic": "●", "pinned": "●", "own": "●", "off": "○", "offered": "○"}


class Item(NamedTuple):
    kind: Literal["base", "automatic", "off", "pinned", "own", "offered"]
    modifier: Modifier
    own: int = -1  # its place among the composer's modifiers


def _spelling(modifier: Modifier) -> str:
    return f"{modifier.value:+}" + ("" if modifier.name == UNNAMED else spelled(modifier.name))


def _switch(modifier: Modifier) -> str:
    return f"no:{spelled(modifier.name)}"


class TaskTab(ComposerTab):
    panes = 3

    def abilities(self) -> list[str]:
        """Trained skills, then attributes, then the rest."""
        character = self.character()
        if character is None:
            return []
        skills, own = skill_names(self.campaign, character), len(character.skills)
        return [*skills[:own], *self.campaign.book.attributes, *skills[own:]]

    def ability(self) -> str:
        names = self.abilities()
        return self.composer.ability if self.composer.ability in names else next(iter(names), "")

    def words(self) -> list[str]:
        what = self.composer.bare or (spelled(self.ability(), True) if self.ability() else "")
        return [what, *map(_spelling, self.composer.modifiers)]

    def spell_dice(self, text: str) -> str:
        return " ".join(f"={word}" if word.isdigit() else word for word in text.split())

    def add(self, text: str) -> None:
        words = find("task", self.campaign.rules)[0].parse(text)
        others = words.take(
            lambda w: (
                w.kind in ("option", "die")
                or w.keyword in (*TASK_KEYWORDS, "push")
                or w.typed[:3] == "no:"
            )
        )
        self.composer.modifiers += take_terms(self.campaign, words, self.selected()).modifiers
        self.composer.extras += [word.typed for word in others if word.kind != "die"]

    def pick(self, row: int) -> None:
        """Switches and gear that were one character's do not pass to the next."""
        character = self.character()
        traits = {trait.name for trait in character.traits} if character else set()
        self.composer.ability = self.ability()
        self.composer.modifiers = [m for m in self.composer.modifiers if m.name not in traits]
        self._switch_all_on()
        super().pick(row)

    def _switch_all_on(self) -> None:
        self.composer.extras = [word for word in self.composer.extras if word[:3] != "no:"]

    def items(self, outlook: Outlook | None) -> list[Item]:
        own = [Item("own", modifier, n) for n, modifier in enumerate(self.composer.modifiers)]
        task = outlook.task if outlook else None
        if not isinstance(task, Task):
            # Each member of a party has penalties of their own, which the odds list.
            off = self.composer.extras
            pinned = self.campaign.scene.pins
            fixed = [Item("off" if _switch(m) in off else "pinned", m) for m in pinned]
            return [*fixed, *self._switches(own, {m.name for m in pinned}, None)]
        lines = modifiers_of(task, self.campaign.edition)
        automatic = list(lines)
        for modifier in self.composer.modifiers:
            del automatic[len(automatic) - 1 - automatic[::-1].index(modifier)]
        pins = self.campaign.scene.pins
        return [
            Item("base", Modifier(task.base, task.bef)),
            *(
                Item("off" if m.name in task.off else "pinned" if m in pins else "automatic", m)
                for m in automatic
            ),
            *self._switches(own, {m.name for m in automatic}, task),
        ]

    def _switches(self, own: list[Item], taken: set[str], task: Task | None) -> list[Item]:
        """What is on offer keeps its place when it is switched on. Anything else comes first."""
        campaign = self.campaign
        ability = "" if self.composer.bare else self.ability()
        character = campaign.characters.get(task.who) if task else None
        traits = [t for t in (character.traits if character else ()) if t.kind != "design"]
        usual, before = circumstances(campaign.edition, ability), remembered(campaign)
        offers = {name: before.get(name, value) for name, value in usual.items()}
        offers |= {name: before[name] for name in islice(before, MOST_REMEMBERED)}
        offers |= {trait.name: trait.value for trait in traits}
        listed = {item.modifier.name: item for item in own if item.modifier.name in offers}
        return [
            *(item for item in own if item not in listed.values()),
            *(
                listed.get(name) or Item("offered", Modifier(name, value))
                for name, value in offers.items()
                if name in listed or name not in taken
            ),
        ]

    def item(self) -> Item | None:
        """The one under the cursor, or from another pane the last one added."""
        items = self.items(self.outlook())
        if self.pane == MODIFIERS and items:
            return items[self.placed(MODIFIERS, len(items))[0]]
        own = (item for item in items if item.kind == "own")
        return max(own, key=lambda item: item.own, default=None)

    def toggle(self) -> None:
        item, composer = self.item(), self.composer
        if item is None or item.kind == "base":
            raise Refusal("Put the cursor on a modifier first.")
        switch = _switch(item.modifier)
        if item.kind == "own":
            del composer.modifiers[item.own]
        elif item.kind == "offered":
            composer.modifiers.append(item.modifier)
        elif item.kind == "off":
            composer.extras = [word for word in composer.extras if word != switch]
        else:
            composer.extras.append(switch)

    def cursor(self, pane: int) -> tuple[int, int]:
        if pane == WHO:
            return self.roster_cursor()
        if pane == ABILITY:
            names = self.abilities()
            return names.index(self.ability()) if names else 0, len(names)
        return self.placed(pane, len(self.items(self.outlook())))

    def place(self, pane: int, row: int) -> None:
        if pane == WHO:
            self.pick(row)
        elif pane == ABILITY:
            self.composer.ability, self.composer.bare = self.abilities()[row], ""
            self._switch_all_on()
        else:
            super().place(pane, row)

    def find(self, query: str) -> None:
        """In the ability pane, it jumps to an ability."""
        if self.pane == WHO or not query:
            return super().find(query)
        names = self.abilities()
        found = matching(query, names)
        return self.place(ABILITY, names.index(found[0])) if found else None

    def columns(self) -> list[ListBox]:
        return [
            ListBox(self._abilities, "task-ability", "turns"),
            ListBox(self._modifiers, "task-modifiers", "turns"),
        ]

    def _abilities(self, width: int) -> Pane:
        character, names = self.character(), self.abilities()

        def ability_row(index: int, width: int) -> Line:
            assert character
            ability = ability_of(self.campaign, character, names[index])
            role = TEXT if ability.trained else "muted"
            label = self.campaign.book.attributes.get(ability.name, ability.name)
            return spread([(label, role)], [(f" {ability.score:>2} ×{ability.bef}", role)], width)

        at = -1 if self.composer.bare else self.cursor(ABILITY)[0]
        focused = self.pane == ABILITY
        return list_pane("Ability", len(names), ability_row, at, width, ABILITY, focused)

    def _modifiers(self, width: int) -> Pane:
        items = self.items(self.outlook())

        def item_row(index: int, width: int) -> Line:
            kind, (name, value, _) = items[index].kind, astuple(items[index].modifier)
            tag = {"pinned": "pinned", "off": "off"}.get(kind, "")
            idle = kind in ("off", "offered")
            role = (
                "muted" if idle else "strong" if kind == "base" else "bad" if value < 0 else "good"
            )
            number = figure(value) if kind == "base" else signed(value)
            return spread(
                [
                    (f"{_MARKS[kind]} ", "muted" if idle else "good"),
                    (name, "muted" if idle else TEXT),
                ],
                [(f" {tag} ", "muted"), (f"{number:>3}", role)],
                width,
            )

        chosen = self.placed(MODIFIERS, len(items))[0] if self.pane == MODIFIERS else -1
        title = joined("Modifiers", *(w for w in self.composer.extras if w[:3] != "no:"))
        focused = self.pane == MODIFIERS
        pane = list_pane(title, len(items), item_row, chosen, width, MODIFIERS, focused)
        if not focused:
            # From another pane, what was last added must not be out of sight.
            last = self.item()
            pane.cursor = items.index(last) if last else 0
        pane.note = "Space on/off · + −" if focused else ""
        return pane


def _tab(board: Host) -> TaskTab:
    tab = composer_tab(board)
    assert isinstance(tab, TaskTab)
    return tab


_COMPOSING = {"scope": "screen", "needs": Feature.QUALITY}


@command(
    "nudge +1 | -1",
    "Move the EF a step: by the modifier under the cursor, or else by a plain one.",
    keys=(on_task("+", "up", "+1"), on_task("-", "down", "-1")),
    syntax="text",
    **_COMPOSING,
)
def nudge(board: Host, words: Words) -> None:
    tab, step = _tab(board), -1 if words.raw.startswith("-") else 1
    modifiers, item = tab.composer.modifiers, tab.item()
    if item and item.kind == "own" and (tab.pane == MODIFIERS or item.modifier.name == UNNAMED):
        moved = Modifier(item.modifier.name, clamp(item.modifier.value + step, -999, 999))
        if moved.value or moved.name != UNNAMED:
            modifiers[item.own] = moved
        else:
            del modifiers[item.own]
    elif item and item.kind == "offered":
        modifiers.append(Modifier(item.modifier.name, item.modifier.value + step))
    else:
        modifiers.append(Modifier(UNNAMED, step))


@command(
    "difficulty",
    "Go to the next difficulty step, harder each time, then the easy ones.",
    keys=(on_task("d", "difficulty"),),
    **_COMPOSING,
)
def difficulty(board: Host, words: Words) -> None:
    composer, steps = _tab(board).composer, board.campaign.edition.difficulties
    harder = sorted(
        (name for name in steps if steps[name]), key=lambda name: (steps[name] > 0, -steps[name])
    )
    now = next((m.name for m in composer.modifiers if m.name in harder), "")
    following = [*harder, ""][harder.index(now) + 1 if now else 0]
    composer.modifiers = [m for m in composer.modifiers if m.name not in steps]
    composer.modifiers += [Modifier(following, steps[following])] if following else []


@command(
    "stake",
    "Choose what is at stake: yield, time or product.",
    keys=(on_task("w", "stake"),),
    **_COMPOSING,
)
def stake(board: Host, words: Words) -> None:
    composer_tab(board).cycle(STAKES)


@command(
    "stick",
    "Pin the modifier under the cursor to the scene, or unpin it.",
    keys=(on_task("p", "pin"),),
    **_COMPOSING,
)
def stick(board: Host, words: Words) -> None:
    tab = _tab(board)
    item = tab.item()
    if item and item.modifier in board.campaign.scene.pins and item.kind != "own":
        board.run(f"unpin {spelled(item.modifier.name, True)}")
        tab.composer.extras = [w for w in tab.composer.extras if w != _switch(item.modifier)]
    elif item and item.kind == "own":
        board.run(f"pin {_spelling(item.modifier)}")
        del tab.composer.modifiers[item.own]
    else:
        board.ask("pin")
