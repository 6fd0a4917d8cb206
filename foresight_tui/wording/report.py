"""Hears a game's events, and makes of them the log, the reply and its JSON."""

from collections import Counter
from collections.abc import Callable
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from msgspec.structs import replace

from foresight_tui.campaign.character import Character
from foresight_tui.campaign.entry import Entry
from foresight_tui.campaign.knowledge import shows_numbers, untold_harm
from foresight_tui.campaign.state import Campaign
from foresight_tui.game.events import Event, Played, Rolled, Warned
from foresight_tui.game.game import Game
from foresight_tui.rules.foresight.task import UNNAMED, Task, time_taken
from foresight_tui.text import fold, joined, quote
from foresight_tui.wording.aliases import PublicNames
from foresight_tui.wording.reply import Outlook, Reply
from foresight_tui.wording.rolls import outcome, roll_data, stake_of, title_of, verdict
from foresight_tui.wording.warnings import warning
lazy from foresight_tui.wording.players import allowed  # odds do without it

_WORDING: dict[type[Event], Callable[..., Any]] = {}
# The module that words each part of the game, which is loaded only once that part is played.
_SUBJECTS = {
    **dict.fromkeys(("events", "tasks", "opposed"), "tasks"),
    **dict.fromkeys(("exhaustion", "fatigue", "healing"), "healing"),
    **dict.fromkeys(("attack", "hit", "damage", "pain", "reactions", "answers"), "attacks"),
    **dict.fromkeys(("fights", "membership", "turn_order", "initiative", "encounters"), "fights"),
    **dict.fromkeys(("waiting", "actions"), "turns"),
    **dict.fromkeys(("chase", "manoeuvre"), "chases"),
    **dict.fromkeys(("opening", "steps"), "meetings"),
    **dict.fromkeys(("stages", "results"), "procedures"),
    **dict.fromkeys(("rolls", "kudos"), "decisive"),
    "game": "seats",
}


def module_for(kind: type[Event], package: str = "wording") -> str:
    subject = kind.__module__.rpartition(".")[2]
    return f"foresight_tui.{package}.{_SUBJECTS.get(subject, subject)}"


@cache
def _load_the_players_words(kind: type[Event]) -> None:
    """Many subjects have none."""
    if find_spec(module := module_for(kind, "wording.players")):
        import_module(module)


def words[F: Callable[..., Any]](kind: type[Event]) -> Callable[[F], F]:
    """Registers the function that words this event, given a report and the event."""

    def register(function: F) -> F:
        _WORDING[kind] = function
        return function

    return register


class Report:
    def __init__(self, game: Game, reply: Reply | None = None) -> None:
        self.game = game
        self.reply = reply or Reply("")
        self.lines: list[str | int] = []  # a number stands for that log entry
        self.afterword: list[str] = []  # said last, whenever it came up
        # Lines of that, each with a test of whether it is still so after later moves.
        self.while_so: dict[str, Callable[[Campaign], bool]] = {}
        self.warnings: list[str] = []
        self.entries: list[int] = []
        self.names = PublicNames(game)
        self._event = Event()
        game.hear = self.hear

    @property
    def data(self) -> dict[str, Any]:
        return self.reply.data

    def hear(self, event: Event) -> None:
        if isinstance(event, Warned):
            self.warnings.append(warning(self.game, event))
            self.afterword.append(self.warnings[-1])
        elif isinstance(event, Played):
            self.names.label_those_in_sight()
        else:
            self.word(event)

    def word(self, event: Event) -> Any:
        self._event = event
        if type(event) not in _WORDING:
            import_module(module_for(type(event)))
        return _WORDING[type(event)](self, event)

    def outlook(self, odds: Event) -> Outlook:
        outlook: Outlook = self.word(odds)
        return replace(
            outlook, lines=[*filter(None, outlook.lines), *dict.fromkeys(self.afterword)]
        )

    def odds_of(self, task: Task, *lines: str, title: str = "", **data: Any) -> Outlook:
        return Outlook(title or title_of(task), task, list(lines), data)

    def who(self, id_: int) -> Character:
        return self.game.characters[id_]

    def name(self, id_: int) -> str:
        return self.game.characters[id_].name

    def say(self, *lines: str) -> None:
        self.lines.extend(line for line in lines if line)

    def log(self, text: str, quiet: bool = False, **fields: Any) -> Entry:
        """What the players get is made from the event itself, and never from this text."""
        game, event = self.game, self._event
        _load_the_players_words(type(event))
        entry = Entry(
            game.new_id(Entry),
            game.scene.clock,
            text,
            allowed.told(self.names, event),
            session=game.scene.session,
            move=game.move,
            story=allowed.story(self.names, event),
            met=allowed.introduces.of(self.names, event),
            **fields,
        )
        self.entries.append(game.put(entry).id)
        if not quiet:
            self.lines.append(entry.id)
        return entry

    @property
    def purpose(self) -> str:
        return f"for {self.game.purpose}" if self.game.purpose else ""

    def log_roll(
        self, event: Rolled, what: str = "", result: str = "", quiet: bool = False, **fields: Any
    ) -> None:
        """`what` says more than its ability does, and `result` than success or failure."""
        roll, task, edition = event.roll, event.roll.task, self.game.edition
        own = event.main or bool(roll.die_name and roll.die_name.name == "main")
        text = joined(
            joined(task.name, what) if what else title_of(task),
            self.purpose if own else "",
            f"{outcome(roll)} {result or verdict(roll)}",
            stake_of(task, roll.quality, edition),
            "secret" if task.secret else "",
        )
        fields = {"seconds": time_taken(task, roll.quality, edition), **fields}
        self.log(text, quiet, roll=roll, main=event.main, **fields)
        if event.main:
            self.data.update(roll_data(roll, edition))
            self._note_doubles(task)

    def _note_doubles(self, task: Task) -> None:
        """As when a pin or an effect is typed as well. An attack's reply would not show it."""
        names = [fold(m.name) for m in task.modifiers if m.name != UNNAMED and task.counts(m.name)]
        self.afterword += [
            f"{quote(n)} counts {k} times." for n, k in Counter(names).items() if k > 1
        ]

    def note_untold(self, who: int) -> None:
        if untold_harm(self.game, who) and shows_numbers(self.who(who)):
            self.afterword.append(
                f"The players do not see this on {self.name(who)} until you `share` them."
            )

    def afterword_in(self, campaign: Campaign) -> list[str]:
        """Without what is no longer so in this later campaign."""
        lapsed = {line for line, is_so in self.while_so.items() if not is_so(campaign)}
        return [line for line in self.afterword if line not in lapsed]

    def said(self, campaign: Campaign) -> list[str]:
        """With each log entry as it stands in this campaign."""
        log = campaign.all(Entry)
        lines = (log[line].text if isinstance(line, int) else line for line in self.lines)
        return [*lines, *dict.fromkeys(self.afterword)]
