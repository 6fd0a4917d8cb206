"""From a forecast's words to the fight that it is to play, set up on a draft of the campaign."""

import re
from collections.abc import Callable
from fractions import Fraction
from random import Random

from msgspec.structs import replace

from foresight_tui.campaign.character import Character
from foresight_tui.campaign.order import members
from foresight_tui.campaign.owed import Owed
from foresight_tui.campaign.state import Campaign
from foresight_tui.campaign.values import whole
from foresight_tui.commands.parsing.names import (
    longest_match,
    need_fighting,
    need_party,
    nobody_called,
    take_name,
    take_next,
)
from foresight_tui.commands.parsing.sides import (
    AWARENESS_WORDS,
    check_size,
    fight_title,
    split_sides,
    take_awareness,
    take_count,
    take_groups,
    take_template,
)
from foresight_tui.commands.play import Play
from foresight_tui.commands.words import Word, Words, plain_words
from foresight_tui.errors import Refusal
from foresight_tui.game.characters import Spawn
from foresight_tui.game.combat.fights import Group, Prepare
from foresight_tui.game.combat.membership import Join, Leave, SetAwareness
from foresight_tui.game.forecast.forecast import Options, sides_in, usual_range
from foresight_tui.game.forecast.tactics import Range
from foresight_tui.rules.procedures.catalogue import Catalogue
from foresight_tui.text import count, fold, listing, quote

_MINUS = ("-", "−", "–")
_SIGNS = ("+", *_MINUS)
_ADVICE = "For example: forecast +guard 2 -teo party surprised"


def take_runs(words: Words, most: int) -> int:
    typed = words.option("runs")
    if typed is None:
        return 0
    try:
        return whole("runs", typed.replace(",000", "000"), 1, most)
    except Refusal as refusal:
        raise Refusal(f"A forecast plays 1 to {most:,} fights, not {quote(typed)}.") from refusal


def _take_range(words: Words) -> Range:
    distances = words.take(lambda word: word.keyword[:-1].isdigit() and word.keyword[-1] == "m")
    range_ = Range()
    for typed in (*words.options("range"), *(word.text for word in distances)):
        if fold(typed) == "melee":
            range_ = replace(range_, melee=True)
        elif typed.startswith(_SIGNS):
            range_ = replace(range_, modifier=whole("A range modifier", typed, -20, 20))
        elif typed[:1].isdigit():
            metres = whole("A range in metres", re.sub(r"(?<=[0-9 ])m\Z", "", fold(typed)), 0, 2000)
            range_ = replace(range_, metres=metres)
        else:
            raise Refusal(
                f"range= takes metres (30m), a modifier on shots (-2) or melee, not {quote(typed)}."
            )
    return range_


def _losses(typed: str) -> int | Fraction:
    if typed.endswith("%"):
        return Fraction(whole("flee=N%", typed[:-1], 1, 100), 100)
    return Fraction(1, 2) if fold(typed) == "half" else whole("flee= (or N%)", typed, 1)


def _is_flee(word: Word) -> bool:
    return word.kind == "option" and word.key.lower() == "flee"


def _is_signed(word: Word) -> bool:
    return word.kind == "word" and word.typed.startswith(_SIGNS)


class WhatIf:
    """`template` is set if the line leaves a number of them open, which `number` then fills."""

    def __init__(
        self,
        campaign: Campaign,
        words: Words,
        seed: int,
        catalogue: Callable[[], Catalogue],
        number: int = 1,
    ) -> None:
        self._play = Play(campaign, Random(seed), catalogue)
        self._game, self._words, self._number = self._play.game, words.copy(), number
        self._flees: dict[int, int | Fraction] = {}
        self._usual_losses: int | Fraction = 0
        self.campaign = self._play.campaign
        self.template = ""
        self.notes: list[str] = []  # how it differs from the fight in play
        range_, fire = _take_range(self._words), self._words.flag("focused", "focus", "spread")
        self._take_fight()
        while self._words:
            self._take_change()
            check_size(len(self._game.in_play.order))
        if range_.metres is None and not range_.melee:
            range_ = replace(range_, metres=usual_range(self.campaign).metres)
        sides = sides_in(self.campaign)
        if len(sides) < 2:
            raise Refusal(
                "A forecast needs two sides, and an unarmed machine takes no part. "
                "Add foes, as in: forecast +guard 2"
            )
        usual = dict.fromkeys(sides if self._usual_losses else (), self._usual_losses)
        self.options = Options(range_, fire.startswith("focus"), usual | self._flees)

    def _take_fight(self) -> None:
        words = self._words
        if any(word.keyword == "vs" for word in words.left):
            self._take_sides()
        elif template := self._take_template():
            number = take_count(self._play, words)
            self.template = "" if number else template.name
            self._set_against(template, number or self._number)
        elif not self.campaign.fight:
            raise Refusal(
                "There is no fight to forecast. `prepare` one, or try: forecast party vs guard 3"
            )

    def _take_template(self) -> Character | None:
        """Unless the word is a side's name, or someone's own."""
        words, campaign = self._words, self.campaign
        sides = [fold(side.name) for side in campaign.fight.sides] if campaign.fight else []
        if not words.phrases() or any(fold(each) in sides for each in words.phrases()):
            return None
        named = longest_match(words, campaign.roster.matching)[1]
        if len(named) == 1 and campaign.characters[named[0]].kind != "template":
            return None
        return take_template(self._play, words)

    def _take_sides(self) -> None:
        """As `prepare` reads them, up to the first change."""
        left = self._words.left
        last = max(n for n, word in enumerate(left) if word.keyword == "vs")
        end = next((n for n in range(last, len(left)) if self._starts_change(n)), len(left))
        ours = left[:last] or plain_words("party")
        theirs, rest = left[last + 1 : end], left[end:]
        self._words.left = [w for w in theirs if w.keyword not in (*AWARENESS_WORDS, "hidden")]
        if (template := self._take_template()) and not self._words:
            self.template, theirs = template.name, [*plain_words(str(self._number)), *theirs]
        self._words.left = rest
        groups = take_groups(self._play, split_sides(Words([*ours, left[last], *theirs])))
        self._prepare(*groups)

    def _starts_change(self, place: int) -> bool:
        word, *after = self._words.left[place:]
        of_side = word.keyword in ("party", "foes") and any(
            _is_flee(each) or each.keyword in AWARENESS_WORDS for each in after[:1]
        )
        after_vs = self._words.left[place - 1].keyword == "vs"
        return _is_signed(word) or _is_flee(word) or (of_side and not after_vs)

    def _prepare(self, *groups: Group) -> None:
        self._game.do(Prepare(fight_title(self.campaign), groups))
        self._game.change(self._game.in_play, name="What if")

    def _spawn(self, template: Character, number: int) -> tuple[int, ...]:
        return tuple(each.id for each in self._play.bring(Spawn(template.id, number, False, True)))

    def _copies(self, template: Character) -> list[tuple[int, int]]:
        """Those in the fight, each with their side."""
        fight = self.campaign.fight
        everyone = members(self.campaign, fight) if fight else ()
        return sorted((who.id, c.side) for c, who in everyone if who.template == template.name)

    def _set_against(self, template: Character, number: int) -> None:
        """In the place of its copies in a prepared fight, or else alone against the party."""
        copies, fight = self._copies(template), self.campaign.fight
        if copies and fight and not fight.round:
            self._game.do(Leave(tuple(who for who, _ in copies[number:]), "left"))
            if more := max(0, number - len(copies)):
                side = fight.sides[copies[0][1]].name
                self._game.do(Join(Group(self._spawn(template, more), side=side)))
        else:
            party = tuple(each.id for each in need_party(self.campaign))
            self._prepare(Group(party), Group(self._spawn(template, number)))
        if not self.template:
            self.notes.append(f"against {template.name} ×{number}")

    def _take_change(self) -> None:
        words = self._words
        word = words.left[0]
        if _is_flee(word):
            self._usual_losses = _losses(words.left.pop(0).text)
        elif _is_signed(word):
            words.left[:1] = plain_words(word.typed[1:])
            (self._take_away if word.typed.startswith(_MINUS) else self._add)(word)
        elif word.kind == "word" and word.keyword not in AWARENESS_WORDS:
            self._take_about_someone()
        else:
            words.finish(_ADVICE)

    def _need_next(self, after: Word) -> list[Character]:
        words = self._words
        if found := take_next(self.campaign, words):
            return found
        if words.phrases():
            raise nobody_called(self.campaign, words.phrases()[0])
        raise Refusal(f"{quote(after.typed)} needs a name. {_ADVICE}")

    def _add(self, sign: Word) -> None:
        words = self._words
        number = take_count(self._play, words)
        template = self._take_template()
        found = [template] if template else self._need_next(sign)
        number, side = number or take_count(self._play, words), ""
        if words and words.left[0].key.lower() == "side":
            side = words.left.pop(0).text
        if template or number:
            copies, sides = self._copies(found[0]), self._game.in_play.sides
            side = side or (sides[copies[0][1]].name if copies else "")
            who = self._spawn(found[0], number or 1)
            self.notes.append(f"with {found[0].name} ×{len(who)} more")
        else:
            who = tuple(each.id for each in found)
            self.notes.append(f"with {listing(each.name for each in found)}")
        self._game.do(Join(Group(who, side=side)))

    def _take_away(self, sign: Word) -> None:
        number = take_count(self._play, self._words)
        if template := self._take_template():
            number, copies = (
                number or take_count(self._play, self._words) or 1,
                self._copies(template),
            )
            if number > len(copies):
                raise Refusal(f"The fight has {count(len(copies), template.name)} to take away.")
            found = [self.campaign.characters[who] for who, _ in copies[-number:]]
        elif number:
            raise Refusal(f"{number} of which template? For example: forecast -guard 2")
        else:
            found = self._need_next(sign)
        self.notes.append(f"without {listing(each.name for each in found)}")
        self._game.do(Leave(tuple(need_fighting(self.campaign, each) for each in found), "left"))

    def _take_about_someone(self) -> None:
        """A side or some names, and then an awareness or the losses at which they flee."""
        words, fight = self._words, self._game.in_play
        names, first = [side.name for side in fight.sides], words.left[0]
        is_side = any(fold(each) in map(fold, names) for each in words.phrases())
        side = names.index(take_name(words, names)) if is_side else None
        found = [] if is_side else self._need_next(first)
        who = tuple(need_fighting(self.campaign, each) for each in found)
        if not words or not (_is_flee(words.left[0]) or words.left[0].keyword in AWARENESS_WORDS):
            raise Refusal(f"What about {quote(first.typed)}? {_ADVICE}")
        while words and _is_flee(words.left[0]):
            theirs = {c.side for c, _ in members(self.campaign, fight) if c.who in who}
            losses = _losses(words.left.pop(0).text)
            self._flees |= dict.fromkeys(theirs if side is None else (side,), losses)
        if words and words.left[0].keyword in AWARENESS_WORDS:
            length = 3 if [w.keyword for w in words.left[:3]] == ["lying", "in", "wait"] else 1
            awareness = take_awareness(self.campaign, Words(words.left[:length]))
            words.skip(length)
            self._back_to_the_start()
            self._game.do(SetAwareness(who, side or 0, awareness))
            subject = listing(each.name for each in found) if side is None else names[side]
            self.notes.append(f"{subject} {awareness}")
            if side is not None and words and _is_flee(words.left[0]):
                self._flees[side] = _losses(words.left.pop(0).text)

    def _back_to_the_start(self) -> None:
        """Awareness counts only as a fight begins."""
        game, fight = self._game, self._game.in_play
        if not fight.round:
            return
        everyone = [combatant for combatant, _ in members(game, fight)]
        if fight.round > 1 or any(each.acted for each in everyone):
            self.notes.append("begun afresh with the present wounds")
        game.change(fight, round=0, turn=0, reached=0, queue=())
        game.drop_each(Owed, lambda owed: owed.fight == fight.id)
        for each in everyone:
            game.put(type(each)(each.id, each.who, each.side, each.out))
            if awareness := getattr(each, "awareness", ""):
                game.change(each, awareness=awareness)
