"""The form that adds a character. It spells an `add` line, and its first field takes one."""

import re
from typing import NamedTuple

from foresight_tui.campaign.character import KINDS, Character
from foresight_tui.campaign.state import Campaign
from foresight_tui.commands.desk import Desk, perform
from foresight_tui.commands.registry import commands_for
from foresight_tui.commands.words import spelled
from foresight_tui.errors import Refusal
from foresight_tui.rules.arithmetic import clamp
from foresight_tui.rules.decisive.factors import LIKELY_ATTRIBUTES
from foresight_tui.rules.foresight.interaction import DEMEANOURS
from foresight_tui.text import capital, listing, quote
from foresight_tui.tui.prompt import Prompt

NAMELESS = "Someone new"
MOST_ATTRIBUTES = 8
_RATING = re.compile(r"([^=,;]+?)(?: *= *| +)([Ll]?[-+−]?[0-9][^\s,;]*)[\s,;]*")
_ONE_LINE = re.compile(rf"(?i)=|\s(?:{'|'.join(KINDS)})\s")


class Field(NamedTuple):
    label: str
    advice: str
    key: str = ""  # what `set` calls it
    several: bool = False  # names with their ratings, each of which takes the key as a prefix

    def words(self, text: str) -> list[str]:
        if not self.several:
            return [f"{spelled(self.key)}={spelled(text, always=True)}"]
        words, at = [], 0
        while found := _RATING.match(text, at):
            words.append(f"{spelled(self.key + found[1].strip())}={found[2]}")
            at = found.end()
        if at < len(text):
            raise Refusal(f"{quote(text[at:])} needs a number after it, in {self.label}.")
        return words


def fields_for(campaign: Campaign) -> list[Field]:
    fields = [
        Field("name", 'A name, or a whole line: "Amy Kwan" pc gear=rope'),
        Field("kind", f"{capital(listing(KINDS, 'or'))}. The first letter will do.", "kind"),
        Field("about", "Who they are, in a few words.", "about"),
    ]
    if book := campaign.rules.book:
        weapons = listing((each.name for each in book.weapons), "or", 7)
        armour = listing((each.name for each in book.armours), "or", 5)
        fields += [
            *(Field(code, f"{name}.", code) for code, name in book.attributes.items()),
            Field(
                "skills",
                "A Score, with a BEF, or a level: melee 12, cars 17x4, stealth L3",
                "",
                True,
            ),
            Field("weapons", f"With ; between them: {weapons}.", "weapon"),
            Field("armour", f"A rating such as 2, or {armour}.", "armour"),
            Field("gear", "With any modifier: rope; torch +1", "gear"),
            Field("demeanour", f"{capital(listing(DEMEANOURS, 'or'))}.", "demeanour"),
        ]
    else:
        party = campaign.party[:MOST_ATTRIBUTES]
        known = dict.fromkeys(name for pc in party for name in pc.attributes) or LIKELY_ATTRIBUTES
        fields += [
            *(Field(n, "A rating.", f"attribute:{n}") for n in list(known)[:MOST_ATTRIBUTES]),
            Field("attributes", "Any others: nerve 3, charm 2", "attribute:", True),
            Field("skills", "With their ratings: ranged 4, notice 3", "skill:", True),
            Field("gear", "With its quality: bow +3; rope +1", "gear"),
        ]
    return [
        *fields,
        Field("alias", "What the players know them as, if not by name.", "alias"),
        Field("notes", "For you alone. On the sheet, they open in your editor.", "notes"),
    ]


class Form(Prompt):
    """`text` is that of the field in hand."""

    def __init__(self, campaign: Campaign) -> None:
        super().__init__("add")
        self.fields = fields_for(campaign)
        self.at = 0
        self._texts = [""] * len(self.fields)

    @property
    def texts(self) -> list[str]:
        return [self.text if n == self.at else text for n, text in enumerate(self._texts)]

    @property
    def takes_a_line(self) -> bool:
        """Whether what is being typed is more than a name, and so has words to complete."""
        return self.at == 0 and bool(_ONE_LINE.search(self.stem if self.offers else self.text))

    def go_to(self, field: int) -> None:
        self._texts, self.at = self.texts, clamp(field, 0, len(self.fields) - 1)
        self.text = self.stem = self._texts[self.at]
        self.cursor, self.error = len(self.text), ""
        self.offers, self.offer, self.recalling = (), -1, False

    def lead(self, text: str) -> str:
        return f"{self.fields[self.at].label}: " if self.at else ""

    def before(self, text: str) -> str:
        return "add "

    def entered(self) -> str:
        if not self.texts[0].strip():
            self.go_to(0)
        return f"add {self._spelt(self.texts)}"

    def _spelt(self, texts: list[str]) -> str:
        filled = zip(self.fields[1:], map(str.strip, texts[1:]), strict=True)
        words = (word for field, text in filled if text for word in field.words(text))
        return " ".join((texts[0], *words))

    def foreseen(self, desk: Desk) -> tuple[Campaign, Character, str]:
        """The character so far, without what cannot yet be read, and what is wrong with that."""
        texts, problem = self.texts, ""
        texts[0] = texts[0].strip() or _nameless(desk.campaign)
        shorter = self.text.rstrip().rpartition(" ")[0].rstrip(",;")
        for last in (texts[self.at], shorter, ""):
            texts[self.at] = last or ("" if self.at else _nameless(desk.campaign))
            try:
                return *_added(desk, self._spelt(texts)), problem
            except Refusal as refusal:
                problem = problem or str(refusal)
        # The fault is in another field.
        return *_added(desk, _nameless(desk.campaign)), problem


def _nameless(campaign: Campaign) -> str:
    name = NAMELESS
    while name.lower() in campaign.roster.ids:
        name += "?"
    return spelled(name)


def _added(desk: Desk, text: str) -> tuple[Campaign, Character]:
    play = desk.new_play(previewing=True)
    perform(play, commands_for(desk.campaign.rules)["add"], text)
    made = (id_ for id_, old in play.game.replaced[Character].items() if old is None)
    return play.campaign, play.campaign.characters[next(made)]
