"""The Task tab for Decisive Factor: attribute, skill, difficulty and help."""

from functools import partial
from typing import NamedTuple

from foresight_tui.campaign.values import LARGEST, whole
from foresight_tui.commands.parsing.efforts import OPTIONS, name_faces
from foresight_tui.commands.registry import command
from foresight_tui.commands.words import Words, roll_words, spelled
from foresight_tui.game.decisive.rolls import gear_of, skills_of
from foresight_tui.rules.arithmetic import clamp
from foresight_tui.rules.decisive.factors import FACTORS, USUAL_ATTRIBUTE, USUAL_DIFFICULTY
from foresight_tui.rules.ruleset import Feature
from foresight_tui.text import figure, matching
from foresight_tui.tui.lines import TEXT, Line, spread
from foresight_tui.tui.pane import Pane
from foresight_tui.tui.panes.lists import list_pane
from foresight_tui.tui.tabs.composer import THROW_KEYS, ComposerTab, composer_tab, on_task
from foresight_tui.tui.tabs.tab import Host
from foresight_tui.tui.widgets.boxes import ListBox

WHO, ATTRIBUTE, SKILL, HELP = range(4)
MOST_HELPERS = 12


class Switch(NamedTuple):
    word: str  # on the task's line
    label: str
    rating: str = ""


class FactorTab(ComposerTab):
    panes = 4
    example = "3/4"

    def ratings(self, pane: int) -> dict[str, int]:
        character = self.character()
        if character is None:
            return {}
        return character.attributes if pane == ATTRIBUTE else skills_of(character)

    def chosen(self, pane: int) -> str:
        wanted = self.composer.attribute if pane == ATTRIBUTE else self.composer.ability
        names = self.ratings(pane)
        return wanted if wanted in names else next(iter(names), "")

    @property
    def difficulty(self) -> int:
        return USUAL_DIFFICULTY if self.composer.difficulty is None else self.composer.difficulty

    def words(self) -> list[str]:
        attribute, skill = self.chosen(ATTRIBUTE) or str(USUAL_ATTRIBUTE), self.chosen(SKILL) or "0"
        pair = spelled(f"{attribute}/{skill}") if self.character() else ""
        return [self.composer.bare or pair, f"diff={self.difficulty}"]

    def spell_dice(self, text: str) -> str:
        return name_faces(text, any(word.startswith("fixed=") for word in self.composer.extras))

    def add(self, text: str) -> None:
        """A word that has a place of its own on the tab goes there."""
        words, composer = Words(roll_words(text, OPTIONS)), self.composer
        if (level := words.number("diff")) is not None:
            composer.difficulty = level
        if secrecy := words.flag("secret", "public"):
            composer.secret = secrecy == "secret"
        switches = {switch.label: switch.word for switch in self.switches()}
        for word in words.left:
            found = matching(word.text, switches) if word.key in ("", "help", "gear") else []
            spelling = switches[found[0]] if len(found) == 1 else word.typed
            if word.key == "fixed":
                composer.extras = [e for e in composer.extras if not e.startswith("fixed=")]
            if spelling not in composer.extras:
                composer.extras.append(spelling)

    def switches(self) -> list[Switch]:
        """What is on offer for this roller and skill, then whatever else is on the line."""
        character, skill, composer = self.character(), self.chosen(SKILL), self.composer
        rows = [Switch("adv", "advantage", "+1"), Switch("dis", "disadvantage", "−1")]
        if character and not composer.bare and not composer.party:
            gear = gear_of(character).items()
            rows += [Switch(spelled(name, True), name, figure(value)) for name, value in gear]
            for pc in self.campaign.party[:MOST_HELPERS]:
                word, rating = f"help={spelled(pc.name, True)}", skills_of(pc).get(skill, 0)
                if pc is not character and (rating or word in composer.extras):
                    rows.append(Switch(word, pc.name, figure(rating)))
        offered = {row.word for row in rows}
        others = (word for word in composer.extras if word not in offered)
        return rows + [Switch(word, word.replace("=", " ").replace('"', "")) for word in others]

    def toggle(self) -> None:
        """Away from the switches, it takes off the last that was put on."""
        switches, extras = self.switches(), self.composer.extras
        word = switches[self.placed(HELP, len(switches))[0]].word
        if self.pane != HELP:
            del extras[-1:]
        elif word in extras:
            extras.remove(word)
        else:
            extras.append(word)

    def drop_gear(self) -> None:
        """It belongs to the roller, so it cannot stay when they change."""
        gear = {spelled(name, True) for name in gear_of(self.character())}
        self.composer.extras = [word for word in self.composer.extras if word not in gear]

    def cursor(self, pane: int) -> tuple[int, int]:
        if pane == WHO:
            return self.roster_cursor()
        if pane == HELP:
            return self.placed(HELP, len(self.switches()))
        names = list(self.ratings(pane))
        return names.index(self.chosen(pane)) if names else 0, len(names)

    def place(self, pane: int, row: int) -> None:
        composer = self.composer
        if pane == WHO:
            self.drop_gear()
            self.pick(row)
        elif pane == ATTRIBUTE:
            composer.attribute, composer.bare = list(self.ratings(pane))[row], ""
        elif pane == SKILL:
            composer.ability, composer.bare = list(self.ratings(pane))[row], ""
        else:
            super().place(pane, row)

    def hints(self) -> tuple[str, ...]:
        return ("roll", "die", "difficulty", "advantage", "fix", "kudo", "harder", "easier")

    def _ratings_pane(self, title: str, pane: int, empty: str, width: int) -> Pane:
        rows = list(self.ratings(pane).items())
        at = -1 if self.composer.bare else self.cursor(pane)[0]
        empty = empty if self.character() else ""

        def row(index: int, width: int) -> Line:
            return spread([(rows[index][0], TEXT)], [(f" {rows[index][1]}", "strong")], width)

        return list_pane(title, len(rows), row, at, width, pane, self.pane == pane, empty)

    def _switches_pane(self, width: int) -> Pane:
        switches, focused = self.switches(), self.pane == HELP
        title, at = f"Difficulty {figure(self.difficulty)}", self.cursor(HELP)[0] if focused else -1

        def row(index: int, width: int) -> Line:
            word, label, rating = switches[index]
            on = word in self.composer.extras
            name = [("● ", "good"), (label, TEXT)] if on else [(f"○ {label}", "muted")]
            return spread(name, [(f" {rating}", TEXT)], width)

        return list_pane(title, len(switches), row, at, width, HELP, focused)

    def columns(self) -> list[ListBox]:
        no_attribute = f"None, so {USUAL_ATTRIBUTE}. Tab 1 sets one."
        attributes = partial(self._ratings_pane, "Attribute", ATTRIBUTE, no_attribute)
        skills = partial(self._ratings_pane, "Skill", SKILL, "None, so 0.")
        return [
            ListBox(attributes, "task-attribute", "turns"),
            ListBox(skills, "task-skill", "turns"),
            ListBox(self._switches_pane, "task-help", "turns"),
        ]


def _factor_tab(board: Host) -> FactorTab:
    tab = composer_tab(board)
    assert isinstance(tab, FactorTab)
    return tab


_COMPOSING = {"scope": "screen", "needs": Feature.FACTORS}


@command(
    "throw [attr | skill | asst | luck] [+ | 0 | -] [LUCK DIE]",
    "Roll the task on the Task tab, or type what its dice showed: skill -",
    keys=THROW_KEYS,
    syntax="text",
    **_COMPOSING,
)
def throw(board: Host, words: Words) -> None:
    composer_tab(board).roll(words.raw)


@command(
    "difficulty N | +N | -N",
    "Set the difficulty, or raise or lower it.",
    keys=(
        on_task("d", "difficulty", enter=False),
        on_task("+", "harder", "+1"),
        on_task("-", "easier", "-1"),
    ),
    syntax="text",
    **_COMPOSING,
)
def difficulty(board: Host, words: Words) -> None:
    tab = _factor_tab(board)
    wanted = whole("A difficulty", words.raw, now=tab.difficulty)
    tab.composer.difficulty = clamp(wanted, 0, LARGEST)


@command(
    "edge",
    "Give advantage, then disadvantage, then neither.",
    keys=(on_task("v", "advantage"),),
    **_COMPOSING,
)
def edge(board: Host, words: Words) -> None:
    composer_tab(board).cycle(("adv", "dis"))


@command(
    "fix",
    "Fix the deciding factor, going through each in turn.",
    keys=(on_task("f", "fix"),),
    **_COMPOSING,
)
def fix(board: Host, words: Words) -> None:
    composer_tab(board).cycle([f"fixed={factor}" for factor in FACTORS])
