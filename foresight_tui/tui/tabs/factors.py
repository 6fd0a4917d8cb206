"""The Task tab for Decisive Factor: attribute, skill, difficulty and help."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from foresight_tui.commands.core.attempts import DICE
from foresight_tui.commands.core.play import Outlook
from foresight_tui.commands.core.registry import command
from foresight_tui.commands.core.words import Words, spelled
from foresight_tui.rules.arithmetic import clamp
from foresight_tui.rules.decisive.engine import FACTORS, USUAL_ATTRIBUTE, USUAL_DIFFICULTY
from foresight_tui.rules.ruleset import Feature
from foresight_tui.tui.lines import TEXT, Line, spread
from foresight_tui.tui.tabs.composer import ComposerTab, Pane, composer_tab, on_task
from foresight_tui.tui.widgets.lists import list_panel

if TYPE_CHECKING:
    from foresight_tui.tui.board import Board

WHO, ATTRIBUTE, SKILL, HELP = range(4)
MOST_HELPERS = 12


class FactorTab(ComposerTab):
    panes = 4

    def ratings(self, pane: int) -> dict[str, int]:
        character = self.character()
        if character is None:
            return {}
        if pane == ATTRIBUTE:
            return character.attributes
        return {name: skill.score or 0 for name, skill in character.skills.items()}

    def chosen(self, pane: int) -> str:
        wanted, names = (
            self.composer.attribute if pane == ATTRIBUTE else self.composer.ability,
            self.ratings(pane),
        )
        return wanted if wanted in names else next(iter(names), "")

    @property
    def difficulty(self) -> int:
        return USUAL_DIFFICULTY if self.composer.difficulty is None else self.composer.difficulty

    def words(self) -> list[str]:
        attribute, skill = self.chosen(ATTRIBUTE) or str(USUAL_ATTRIBUTE), self.chosen(SKILL) or "0"
        pair = spelled(f"{attribute}/{skill}") if self.character() else ""
        return [self.composer.bare or pair, f"diff={self.difficulty}"]

    def spell_dice(self, text: str) -> str:
        """`skill -1` is the factor and the fudge, and a third word is the luck die."""
        faces = text.split()
        fixed = any(word.startswith("fixed=") for word in self.composer.extras)
        named = zip(DICE[fixed:], faces, strict=False)
        return " ".join(
            [*(f if "=" in f else f"{die}={f}" for die, f in named), *faces[len(DICE) - fixed :]]
        )

    def helps(self) -> list[tuple[str, str, str]]:
        """Each thing that can be switched on: its word on the line, its label and its rating."""
        character, skill = self.character(), self.chosen(SKILL)
        rows = [("adv", "advantage", "+1"), ("dis", "disadvantage", "−1")]
        if character and not self.composer.bare and not self.composer.party:
            rows += [(spelled(t.name, True), t.name, str(t.value)) for t in character.traits]
            rows += [
                (f"help={spelled(pc.name, True)}", pc.name, str(pc.skills[skill].score))
                for pc in self.campaign.party[:MOST_HELPERS]
                if pc is not character and skill in pc.skills
            ]
        known = {word for word, *_ in rows}
        return rows + [(word, word, "") for word in self.composer.extras if word not in known]

    def toggle(self) -> None:
        helps, extras = self.helps(), self.composer.extras
        if self.pane == HELP:
            word = helps[self.placed(HELP, len(helps))[0]][0]
            extras.remove(word) if word in extras else extras.append(word)
        elif extras:
            extras.pop()

    def cursor(self, pane: int) -> tuple[int, int]:
        if pane in (WHO, HELP):
            return self.placed(HELP, len(self.helps())) if pane else self.roster_cursor()
        names = list(self.ratings(pane))
        return names.index(self.chosen(pane)) if names else 0, len(names)

    def place(self, pane: int, row: int) -> None:
        composer = self.composer
        if pane == WHO:
            composer.extras = [word for word in composer.extras if '"' not in word]
            self.pick(row)
        elif pane == ATTRIBUTE:
            composer.attribute, composer.bare = list(self.ratings(pane))[row], ""
        elif pane == SKILL:
            composer.ability, composer.bare = list(self.ratings(pane))[row], ""
        else:
            super().place(pane, row)

    def hints(self) -> tuple[str, ...]:
        return ("roll", "die", "harder", "easier", "advantage", "fix")

    def columns(self, outlook: Outlook | None) -> Sequence[tuple[int, Pane]]:
        def ratings(title: str, pane: int) -> Pane:
            rows = list(self.ratings(pane).items())

            def row(index: int, width: int) -> Line:
                return spread([(rows[index][0], TEXT)], [(f" {rows[index][1]}", "strong")], width)

            at = -1 if self.composer.bare else self.cursor(pane)[0]
            return lambda size: list_panel(title, len(rows), row, at, size, pane, self.pane == pane)

        helps = self.helps()

        def help_row(index: int, width: int) -> Line:
            word, label, rating = helps[index]
            on = word in self.composer.extras
            return spread(
                [
                    ("● " if on else "○ ", "good" if on else "muted"),
                    (label, TEXT if on else "muted"),
                ],
                [(f" {rating}", TEXT)],
                width,
            )

        title, at = (
            f"Difficulty {self.difficulty}",
            self.cursor(HELP)[0] if self.pane == HELP else -1,
        )
        return [
            (16, ratings("Attribute", ATTRIBUTE)),
            (16, ratings("Skill", SKILL)),
            (
                24,
                lambda size: list_panel(
                    title, len(helps), help_row, at, size, HELP, self.pane == HELP
                ),
            ),
        ]


_COMPOSING = {"scope": "screen", "needs": Feature.FACTORS}


@command(
    "nudge +1 | -1",
    "Raise or lower the difficulty.",
    keys=(on_task("+", "harder", "+1"), on_task("-", "easier", "-1")),
    syntax="text",
    **_COMPOSING,
)
def nudge(board: "Board", words: Words) -> None:
    tab = composer_tab(board)
    assert isinstance(tab, FactorTab)
    tab.composer.difficulty = clamp(
        tab.difficulty + (-1 if words.raw.startswith("-") else 1), 0, 99
    )


@command(
    "edge",
    "Give advantage, then disadvantage, then neither.",
    keys=(on_task("v", "advantage"),),
    **_COMPOSING,
)
def edge(board: "Board", words: Words) -> None:
    composer_tab(board).cycle(("adv", "dis"))


@command(
    "fix",
    "Fix the deciding factor, going through each in turn.",
    keys=(on_task("f", "fix"),),
    **_COMPOSING,
)
def fix(board: "Board", words: Words) -> None:
    composer_tab(board).cycle([f"fixed={factor}" for factor in FACTORS])
