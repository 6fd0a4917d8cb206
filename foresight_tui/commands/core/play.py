"""What a game handler works on: a draft of the state, dice, and a reply in the making."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from msgspec import Struct

from foresight_tui.campaign.character import Character
from foresight_tui.campaign.entry import Entry
from foresight_tui.campaign.scene import Owed, OwedKind
from foresight_tui.campaign.state import Campaign, Draft
from foresight_tui.commands.core.dice import Dice
from foresight_tui.rules.decisive.engine import Attempt
from foresight_tui.rules.foresight.task import Task
from foresight_tui.rules.procedures.catalogue import Catalogue


class Reply(Struct):
    text: str
    data: dict[str, Any] = {}
    tab: str = ""
    title: str = ""  # set for text that is to be read in a pager
    brief: str = ""  # in place of the text, where the tab shows it all
    opens: str = ""  # a command that a hotkey should go on to prompt for
    focus: int = 0  # a character for the cursor to go to


class Outlook(Struct, frozen=True):
    """The odds of a line that has not been run."""

    title: str
    task: Task | Attempt | None = None
    lines: list[str] = []
    data: dict[str, Any] = {}


class Foreseen(Exception):
    def __init__(self, outlook: Outlook) -> None:
        self.outlook = outlook


class Sequel(Struct, frozen=True):
    """How an earlier command's owed roll turned out."""

    origin: int
    dice: dict[str, int]
    entries: list[int]
    words: str


class Play(Draft):
    def __init__(
        self,
        campaign: Campaign,
        dice: Dice,
        catalogue: Callable[[], Catalogue],
        selected: int = 0,
        asks: bool = False,
    ) -> None:
        super().__init__(campaign)
        self.dice = dice
        self.catalogue = catalogue
        self.selected = selected or campaign.scene.last_roller
        self.asks = asks  # whether to wait for the players' own dice
        self.origin = super().new_id()
        self.previewing = False
        self.kept_ids: list[int] = []
        self.ids: list[int] = []
        self.entries: list[int] = []
        self.sequels: list[Sequel] = []
        self.lines: list[str] = []
        self.afterword: list[str] = []  # said last, whenever it came up
        self.reply = Reply("")

    @property
    def data(self) -> dict[str, Any]:
        return self.reply.data

    def new_id(self) -> int:
        self.ids.append(self.kept_ids.pop(0) if self.kept_ids else self.passing_id())
        return self.ids[-1]

    def passing_id(self) -> int:
        """For log entries and owed rolls, which an amendment replaces and does not patch."""
        return super().new_id()

    def say(self, *lines: str) -> None:
        self.lines.extend(line for line in lines if line)

    def log(
        self,
        text: str,
        public: str = "",
        about: Iterable[Character] = (),
        quiet: bool = False,
        **fields: Any,
    ) -> None:
        """Nothing about someone hidden is public, nor the true name of anyone with an alias."""
        for character in about:
            public = "" if character.hidden else public
            if character.name not in character.public_name:
                public = public.replace(character.name, character.alias)
        scene = self.scene
        entry = Entry(self.passing_id(), scene.clock, text, public, session=scene.session, **fields)
        self.entries.append(self.put(entry).id)
        if not quiet:
            self.say(text)

    def foresee(self, outlook: Callable[[], Outlook]) -> None:
        """A preview ends here, just before the dice."""
        if self.previewing:
            raise Foreseen(outlook())

    def waits_for(self, kind: OwedKind, character: Character, question: str, **fields: Any) -> bool:
        """Leave a PC's roll to their player, if there is one to ask and no die is known."""
        if not self.asks or character.kind != "pc" or self.dice.known(kind):
            return False
        nth = self.dice.counts[kind]
        self.dice.counts[kind] += 1
        fields["dice"] = {name: list(faces) for name, faces in self.dice.typed.items() if faces}
        self.put(
            Owed(self.passing_id(), kind, question, (character.id,), self.origin, nth, **fields)
        )
        return True

    @contextmanager
    def resuming(self, owed: Owed, die: int | None, words: str = "") -> Iterator[None]:
        """Carry on the command that asked for this roll."""
        dice, origin, logged = self.dice, self.origin, len(self.entries)
        self.drop(owed)
        self.dice, self.origin = Dice(dice.random), owed.origin
        self.dice.counts[owed.kind] = owed.nth
        self.dice.typed = {name: list(faces) for name, faces in (owed.dice | dice.typed).items()}
        self.dice.typed[owed.kind] = [die or dice.random.randint(1, 100)]
        yield
        self.sequels.append(Sequel(owed.origin, self.dice.thrown, self.entries[logged:], words))
        self.dice, self.origin = dice, origin
