"""Splits a typed line into words, signed modifiers, dice and KEY=VALUE options."""

import re
from collections.abc import Callable, Collection, Iterable
from functools import lru_cache
from itertools import takewhile
from typing import Literal, NamedTuple

from foresight_tui.campaign.values import LARGEST, whole
from foresight_tui.errors import Refusal
from foresight_tui.rules.foresight.task import UNNAMED, Modifier
from foresight_tui.text import quote, suggestion

_VERSUS = ("vs.", "versus", "v.")
_DASHES = "‐‑‒–—―﹣－"
_UNCLOSED = 'A quotation is not closed. Add a " to end it.'
# A doubled quote reads as two of these in a row, so there is only one way to match any text.
_QUOTED = r'"[^"]*"'
# A percentile die as its two faces.
TENS_AND_UNITS = r"[0-9]0\+(?:10|[0-9])(?![^\s+−-])"
_TWO_FACES = r"([0-9])0?[,+]([0-9])"
_ROLL_PIECE = re.compile(
    rf"""
      (?P<key>[A-Za-z][A-Za-z0-9-]*)=(?P<value>(?:{_QUOTED}|[^\s"])*)
    | (?P<sign>[-+−][0-9]+)(?P<label>(?:{_QUOTED}|(?![-+−=][0-9])[^\s"])*)
    | =[ ]?(?P<die>{TENS_AND_UNITS}|[0-9]+(?:,[0-9]+)*)(?![^\s+−-])
    | (?P<word>(?:{_QUOTED}|[^\s"])(?:{_QUOTED}|(?![-+−=][0-9])[^\s"])*)
    """,
    re.VERBOSE,
)
_PLAIN_PIECE = re.compile(
    rf"""
      (?P<key>(?:{_QUOTED}|[^\s"=])+)=(?P<value>(?:{_QUOTED}|[^\s"])*)
    | (?P<word>(?:{_QUOTED}|[^\s"])+)
    """,
    re.VERBOSE,
)
# The quotes of word processors and shells. They open at the start of a word or value and close at
# its end, which leaves O'Neil alone.
_OTHER_QUOTES = frozenset("“”„«»'‘‚")
_ANY_QUOTED = rf"""(?x)
      {_QUOTED}
    | (?<![^\s=:0-9])[“”„«»](?P<double>.*?)[“”«»](?!\w)
    | (?<![^\s=:])['‘‚](?P<single>(?:{_QUOTED}|[^"])+?)['’‘](?![^\s=,;+−-])
    | (?<![^\s=:])(?P<unclosed>[“„«])
    """
_LOOSE_SIGN = re.compile(rf"{_QUOTED}|(?P<sign>[{_DASHES}]|(?<!\S)[-+−{_DASHES}] )(?=[0-9])")
_ODD_SPACE = re.compile(rf"{_QUOTED}|(?P<space>[^\S ]|\u200b)")
_NOT_A_LABEL = r"(?i)[dx][0-9%]|[\W_]"
_COMMENT = rf"{_ANY_QUOTED} | (?<!\S)(?P<comment>\#\S*)"
_NEEDS_QUOTES = r"""[\s"=“”„«»]|[-+−‐-―﹣－][0-9]|^[0-9]|(?:^|:)['‘‚]|^#(?![0-9])|^$"""


class Word(NamedTuple):
    kind: Literal["word", "modifier", "die", "option"]
    text: str
    typed: str
    key: str = ""
    number: int = 0
    glued: bool = False  # a modifier or a die that touches the word before it
    followers: tuple[str, ...] = ()  # of a bare number: the words typed straight after it
    follows: str = ""  # and the one typed straight before it

    @property
    def keyword(self) -> str:
        """Quotes make a name of anything."""
        if self.kind != "word" or '"' in self.typed:
            return ""
        return "vs" if (word := self.text.lower()) in _VERSUS else word


@lru_cache(maxsize=1024)
def spelled(name: str, always: bool = False) -> str:
    """A name as it must be typed."""
    return '"' + name.replace('"', '""') + '"' if always or re.search(_NEEDS_QUOTES, name) else name


def _unquoted(text: str) -> str:
    return (
        re.sub(f"(?:{_QUOTED})+", lambda found: found[0][1:-1].replace('""', '"'), text)
        if '"' in text
        else text
    )


def _straight_quotes(text: str) -> str:
    def straight(found: re.Match[str]) -> str:
        if found["unclosed"]:
            raise Refusal(_UNCLOSED)
        return spelled(found[found.lastgroup], always=True) if found.lastgroup else found[0]

    if not _OTHER_QUOTES.isdisjoint(text):
        text = re.sub(_ANY_QUOTED, straight, text)
    if text.count('"') % 2:
        raise Refusal(_UNCLOSED)
    return text


def _plain_sign(found: re.Match[str]) -> str:
    """A word processor makes a dash of a minus."""
    if not found["sign"]:
        return found[0]
    return "+" if found["sign"] == "+ " else "-"


def plain_spaces(line: str) -> str:
    """The gap after a command may be a no-break space. Those in free text stay as typed."""
    return line if line.isprintable() else re.sub(r"\A(\S+)\s", r"\1 ", line)


def comment_starts(text: str) -> list[re.Match[str]]:
    """Each word that starts with a `#`, outside quotes."""
    return [found for found in re.finditer(_COMMENT, text) if found["comment"]]


def plain_words(text: str) -> list[Word]:
    """For lines about names and sheets, where `T-800` is a word and any key is an option."""
    text = _straight_quotes(text)
    return [
        Word("option", _unquoted(found["value"]), found[0], _unquoted(found["key"]))
        if found["key"]
        else Word("word", _unquoted(found[0]), found[0])
        for found in _PLAIN_PIECE.finditer(text)
    ]


def roll_words(text: str, options: Collection[str]) -> list[Word]:
    """For lines about rolls, where `fir-2-2=37` is a word, two modifiers and a die."""
    text = _ODD_SPACE.sub(lambda found: " " if found["space"] else found[0], _straight_quotes(text))
    text = _LOOSE_SIGN.sub(_plain_sign, text)
    words: list[Word] = []
    position = 0
    while found := _ROLL_PIECE.search(text, position):
        position = found.end()
        glued = bool(words) and words[-1].kind == "word" and not text[found.start() - 1].isspace()
        if found["key"] and found["key"].lower() in options:
            words.append(Word("option", _unquoted(found["value"]), found[0], found["key"].lower()))
        elif found["key"]:
            if not found["value"][:1].isdigit():
                advice = suggestion(found["key"], list(options)) if found["value"] else ""
                raise Refusal(f"{quote(found[0])} is not a die or an option here.{advice}")
            words += roll_words(found["key"], ())
            position = found.end("key")
        elif found["sign"]:
            number = whole("A signed number", found["sign"])
            # In a list, as in `-2, -1`, the comma is no name.
            label = _unquoted(found["label"].removesuffix(","))
            words.append(Word("modifier", label, found[0], "", number, glued))
        elif found["die"]:
            words.append(Word("die", found["die"], found[0], glued=glued))
        else:
            words.append(Word("word", _unquoted(found[0]), found[0]))
    for index, word in enumerate(words):
        if word.kind == "modifier" and not word.text:
            run = takewhile(lambda each: each.kind == "word", words[index + 1 : index + 5])
            before = words[index - 1].typed if index else ""
            words[index] = word._replace(followers=tuple(w.typed for w in run), follows=before)
    return words


def read_die(text: str, sides: int) -> int:
    if sides == 100 and (both := re.fullmatch(_TWO_FACES, text)):
        text = both[1] + both[2]
    if sides == 100 and text.endswith("+10"):
        raise Refusal(
            f"A units die shows 0 to 9. If {quote(text)} is a die and +10, put a space in."
        )
    if sides == 100 and text in ("00", "000"):
        return 100
    if sides == 10 and text == "0":
        return 10
    if text.isascii() and text.isdigit() and len(text) < 5 and 1 <= int(text) <= sides:
        return int(text)
    raise Refusal(f"A D{sides} shows 1 to {sides}, not {quote(text)}.")


def modifier_of(word: Word) -> Modifier:
    """Whatever touches the number is its name, which must not be more of a number."""
    if word.text and '"' not in word.typed and re.match(_NOT_A_LABEL, word.text):
        if word.text[0] == "%":
            why = "A modifier changes the EF, and is no percentage."
        elif word.text[0] in "dD":
            why = "A modifier cannot be dice. `roll` them first."
        else:
            why = "A modifier is a whole number, with any name after it: -2range."
        raise Refusal(f"{quote(word.typed)} is not a modifier. {why}")
    if word.text.lower() in ("secret", "public") and '"' not in word.typed:
        raise Refusal(f"Put a space before {quote(word.text)}, or it only names the modifier.")
    return Modifier(word.text or UNNAMED, word.number)


class Line:
    """What all the parts of one line share."""

    def __init__(self, reserved: Collection[str] = ()) -> None:
        self.reserved = reserved  # words of the command's own, which name no modifier
        self.named: list[Modifier] = []  # by the GM, and so worth remembering
        self.overruled: dict[str, str] = {}  # each by the later word that counts in its place


class Words:
    """What is left of a line. A handler takes what it knows, and anything else is refused."""

    def __init__(self, words: Iterable[Word] = (), raw: str = "", line: Line | None = None) -> None:
        self.left = list(words)
        self.raw = raw
        self.line = line or Line()

    def __bool__(self) -> bool:
        return bool(self.left)

    def __str__(self) -> str:
        kinds = ("", *(word.kind for word in self.left))
        return "".join(
            word.typed if word.glued and before == "word" else f" {word.typed}"
            for before, word in zip(kinds, self.left, strict=False)
        )[1:]

    def copy(self) -> Words:
        return Words(self.left, self.raw, self.line)

    def rejoin(self, is_name: Callable[[str], object]) -> None:
        """`unit-7` is a name and no modifier, where someone is called that."""
        for index in range(len(self.left) - 1, 0, -1):
            text = self.left[index - 1].text + self.left[index].typed
            if self.left[index].glued and self.left[index].kind == "modifier" and is_name(text):
                self.left[index - 1 : index + 1] = [Word("word", text, spelled(text, always=True))]

    def part_at_commas(self, is_name: Callable[[str], object]) -> None:
        """At the front of the line, `amy,bo` and `amy, bo` are two names."""
        for index, word in enumerate(self.left[:3]):
            if "," in word.keyword and not word.keyword[0].isdigit():
                if not any(map(is_name, self.phrases()[index:])):
                    parts = filter(None, word.text.split(","))
                    self.left[index : index + 1] = [Word("word", each, each) for each in parts]
                return

    def take(self, wanted: Callable[[Word], object]) -> list[Word]:
        taken = [word for word in self.left if wanted(word)]
        if taken:
            self.left = [word for word in self.left if not wanted(word)]
        return taken

    def one(self, wanted: Callable[[Word], object], what: str) -> str:
        """The text of the only such word, if there is one."""
        taken = self.take(wanted)
        if taken[1:]:
            raise Refusal(
                f"Is {what} {quote(taken[0].typed)} or {quote(taken[1].typed)}? Give one."
            )
        return taken[0].text if taken else ""

    def last(self, wanted: Callable[[Word], object]) -> Word | None:
        """The last such word counts, so that a saved or prepared line can be changed."""
        if not (taken := self.take(wanted)):
            return None
        for word in taken[:-1]:
            if word.text.lower() != taken[-1].text.lower():
                self.line.overruled[word.typed] = taken[-1].typed
        return taken[-1]

    def flag(self, *names: str) -> str:
        """The last of these keywords on the line, if any."""
        last = self.last(lambda word: word.keyword in names)
        return last.keyword if last else ""

    def option(self, key: str) -> str | None:
        last = self.last(lambda word: word.kind == "option" and word.key.lower() == key)
        return last.text if last else None

    def options(self, key: str) -> list[str]:
        taken = self.take(lambda word: word.kind == "option" and word.key.lower() == key)
        return [word.text for word in taken]

    def number(self, key: str, least: int = -LARGEST, most: int = LARGEST) -> int | None:
        value = self.option(key)
        return None if value is None else whole(key, value, least, most)

    def modifiers(self) -> list[Modifier]:
        taken = self.take(lambda word: word.kind == "modifier")
        return list(map(modifier_of, taken))

    def dice(self, sides: int = 100) -> list[int]:
        taken = self.take(lambda word: word.kind == "die")
        return [read_die(face, sides) for word in taken for face in word.text.split(",")]

    def numbers_as_dice(self, after_a_die: bool = False) -> None:
        """Where a lone number can only be a die, it needs no `=`."""
        allowed = not after_a_die
        for index, word in enumerate(self.left):
            allowed = allowed or word.kind == "die"
            if allowed and word.keyword.isdigit():
                self.left[index] = Word("die", word.text, f"={word.text}")

    def die(self, sides: int = 100) -> int | None:
        typed = [word.text for word in self.left if word.kind == "die"]
        if sides == 100 and len(typed) == 1 and re.fullmatch(_TWO_FACES, typed[0]):
            self.take(lambda word: word.kind == "die")
            return read_die(typed[0], sides)
        dice = self.dice(sides)
        if len(dice) > 1:
            raise Refusal("That is more than one die for one roll.")
        return dice[0] if dice else None

    def phrases(self) -> list[str]:
        """The first word alone, then with those after it, since a name may hold spaces."""
        run: list[str] = []
        for word in self.left[:5]:
            if word.kind != "word" or (run and not word.keyword):
                break
            run.append(word.text)
            if not word.keyword:
                break
        return [" ".join(run[:length]) for length in range(1, len(run) + 1)]

    def skip(self, count: int = 1) -> None:
        del self.left[:count]

    def word(self) -> str:
        """The next plain word, or nothing."""
        return self.left.pop(0).text if self.left and self.left[0].kind == "word" else ""

    def rest(self) -> str:
        return " ".join(word.text for word in self.take(lambda word: word.kind == "word"))

    def text(self) -> str:
        """All that is left, as free text."""
        left, self.left = self.left, []
        return " ".join(word.text if word.kind == "word" else word.typed for word in left)

    def cut(self, *keywords: str) -> tuple[str, Words]:
        """Take away the first of these keywords, and all that follows it."""
        for index, word in enumerate(self.left):
            if word.keyword in keywords:
                self.left, tail = self.left[:index], self.left[index + 1 :]
                return word.keyword, Words(tail, line=self.line)
        return "", Words()

    def finish(self, advice: str = "") -> None:
        if self.left:
            raise Refusal(f"{quote(self.left[0].typed)} means nothing here. {advice}".strip())
