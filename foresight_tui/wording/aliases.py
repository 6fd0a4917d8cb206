"""What the players call each character: an alias, a label of their own, or the true name."""

import re
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from foresight_tui.campaign.character import Character
from foresight_tui.campaign.combatant import Combatant
from foresight_tui.campaign.entry import Entry
from foresight_tui.campaign.former_name import FormerName
from foresight_tui.campaign.knowledge import public_name
from foresight_tui.campaign.roster import label_prefix, name_word, name_words
from foresight_tui.campaign.seen import Seen
from foresight_tui.campaign.state import Campaign
from foresight_tui.errors import Refusal
from foresight_tui.game.game import Game
from foresight_tui.text import capital, fold, listing, quote

_QUOTED = r'(?<![0-9])"[^"]*"|“[^”]*”'  # 6" is a length
_JOINS = r"\.? ?|[-'’]"  # what may stand between two words of one name
_ARTICLE = r"(?i)\b(?:the|an?) \Z"
_SENTENCE_START = r"(?:\A|[.!?:] )\W*\Z"
_SHORTENED = frozenset("mr mrs ms dr st fr sr jr prof rev sgt cpl lt col gen adm capt cmdr".split())
# Alone, these are no part of anyone's name.
_SMALL_WORDS = frozenset("the a an of and in on at to de del der da di du la le van von".split())


def both_names(campaign: Campaign, character: Character) -> str:
    """For the GM: with the players' label, where that differs."""
    seen = campaign.all(Seen).get(character.id)
    differs = seen and seen.label not in ("", character.name) and not character.alias
    return f"{character.name} ({seen.label})" if seen and differs else character.name


def _copy_of(campaign: Campaign, character: Character) -> str:
    seen = campaign.all(Seen).get(character.id)
    return character.template or (seen.template if seen else "")


class PublicNames:
    """Asking for a copy's name is what brings it into sight, and gives it the next label."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self._counted: tuple[object, dict[str, tuple[str, int]]] = (None, {})

    def __getitem__(self, who: int) -> str:
        character = self.game.characters[who]
        seen = self.game.all(Seen).get(who) or Seen(who)
        if character.alias and seen.alias != character.alias:
            alike = (
                each.nth for each in self.game.all(Seen).values() if each.alias == character.alias
            )
            self.game.put(replace(seen, alias=character.alias, nth=max(alike, default=0) + 1))
        if not character.alias and not seen.label and (template := _copy_of(self.game, character)):
            self.game.put(replace(seen, label=self._next_label(template), template=template))
        return public_name(self.game, character)

    def in_sight(self, who: int) -> bool:
        return who in self.game.characters and not self.game.characters[who].hidden

    def label_those_in_sight(self) -> None:
        """In the order that they were made, which says nothing of their places in the fight."""
        game = self.game
        if game.fight and game.fight.round:
            labelled, fighting = (
                game.all(Seen),
                map(game.all(Combatant).__getitem__, game.fight.order),
            )
            new = (c.who for c in fighting if not (c.who in labelled and labelled[c.who].label))
            for who in sorted(filter(self.in_sight, new)):
                self[who]

    def _next_label(self, template: str) -> str:
        if self._counted[0] != self.game.move:
            counted: dict[str, tuple[str, int]] = {}
            for seen in self.game.all(Seen).values():
                if prefix := seen.label.rstrip("0123456789"):
                    number = int(seen.label[len(prefix) :] or 0)
                    counted[seen.template] = max(
                        counted.get(seen.template, ("", 0)), (prefix, number)
                    )
            self._counted = (self.game.move, counted)
        counted = self._counted[1]
        if template not in counted:
            counted[template] = (
                label_prefix(self._known_as(template), {each for each, _ in counted.values()}),
                0,
            )
        prefix, number = counted[template]
        # Labels with one prefix count together, as when two templates' names end alike.
        number = max(n for each, n in counted.values() if each == prefix) + 1
        counted[template] = prefix, number
        return f"{prefix}{number}"

    def _known_as(self, template: str) -> str:
        source = self.game.characters.get(self.game.roster.ids.get(fold(template), 0))
        return source.alias if source and source.alias else template

    def _name_in_text(self, character: Character) -> str:
        return self[character.id]

    def holds_a_former_name(self, text: str) -> bool:
        """One that is nobody's now, so that nothing would be put in its place."""
        unowned = {word for word in name_words(text) if not self.game.roster.with_word(word)}
        return any(
            not _is_slight(word, [word]) and word not in name_words(former.alias)
            for former in self.game.all(FormerName).values()
            for word in unowned.intersection(name_words(former.name))
        )

    def names_someone_hidden(self, text: str) -> bool:
        """By a word that nobody in sight has in their name."""
        words = (word for word in name_words(text) if not _is_slight(word, [word]))
        owners = map(self.game.roster.with_word, words)
        return any(ids and not any(map(self.in_sight, ids)) for ids in owners)

    def as_told(self, text: str, prose: bool = False) -> str:
        """The GM's own words, with each name that the players do not know sent as they know it."""
        if self.game.players_words:
            return text  # swapping a name in it would confirm a guess
        pieces, done = [], 0
        for quoted in re.finditer(_QUOTED, text):
            pieces.append(self._swapped(text, done, quoted.start()))
            # Quotes that are only there to send a name as typed are not themselves sent.
            runs = self._runs(quoted[0], 1, len(quoted[0]) - 1)
            only_a_name = [run[:2] for run in runs] == [(1, len(quoted[0]) - 1)]
            speech = prose and not only_a_name
            whole = self._swapped(text, *quoted.span()) if speech else quoted[0]
            pieces.append(whole[1:-1] if only_a_name else whole)
            done = quoted.end()
        return "".join((*pieces, self._swapped(text, done, len(text))))

    def _swapped(self, text: str, done: int, end: int) -> str:
        pieces = []
        self._refuse_plurals(text[done:end])
        for start, stop, ids in self._runs(text, done, end):
            typed = text[start:stop]
            if (name := self._sent_as(text, start, typed, ids)) != typed:
                before = text[done:start]
                # "The Baron" is "the stranger", and not "The the stranger".
                if re.match(_ARTICLE, name.partition(" ")[0] + " "):
                    before = re.sub(_ARTICLE, "", before)
                pieces += [before, name]
                done = stop
        return "".join((*pieces, text[done:end]))

    def _refuse_plurals(self, text: str) -> None:
        """Nothing can be put in the place of "the Velascos"."""
        game = self.game
        for typed in name_word().findall(text):
            if typed[0].isupper() and typed[-1] == "s" and not game.roster.with_word(fold(typed)):
                stem = fold(typed[:-1])
                for owner in map(game.characters.__getitem__, game.roster.with_word(stem)):
                    is_masked = owner.alias and self._gives_away(owner, [stem])
                    if is_masked and owner.kind != "template" and not _is_slight(stem, [stem]):
                        raise Refusal(
                            f"{quote(typed)} would give away the name of {owner.name}. "
                            f'Put it another way, or write "{typed}" to send it.'
                        )

    def _runs(self, text: str, start: int, end: int) -> Iterator[tuple[int, int, list[int]]]:
        """Each longest run of words that are all in someone's name, with whose they could be."""
        roster = self.game.roster
        run: tuple[int, int, list[int]] | None = None
        for word in name_word().finditer(text, start, end):
            owners = roster.with_word(fold(word[0]))
            joins = run and _joins(text[run[0] : run[1]], text[run[1] : word.start()])
            shared = [who for who in run[2] if who in owners] if run and joins else []
            if run and shared and self._goes_on(text[run[0] : word.end()], word[0], shared):
                run = (run[0], word.end(), shared)
                continue
            if run:
                yield self._trimmed(text, run)
            run = (word.start(), word.end(), list(owners)) if owners else None
        if run:
            yield self._trimmed(text, run)

    def _goes_on(self, typed: str, last: str, owners: list[int]) -> bool:
        """In "Rose rose", the second word is no more of her name."""
        names = (self.game.characters[who].name for who in owners)
        in_order = f" {' '.join(name_words(typed))} "
        if any(in_order in f" {' '.join(name_words(name))} " for name in names):
            return True
        return not last.islower() and not typed[0].islower() and fold(last) not in _SMALL_WORDS

    def _trimmed(self, text: str, run: tuple[int, int, list[int]]) -> tuple[int, int, list[int]]:
        """Without small words at its end, as in "Marta of"."""
        words = list(name_word().finditer(text, run[0], run[1]))
        while len(words) > 1 and fold(words[-1][0]) in _SMALL_WORDS:
            words.pop()
        return run[0], words[-1].end(), run[2]

    def _sent_as(self, text: str, start: int, typed: str, ids: list[int]) -> str:
        game, words = self.game, name_words(typed)
        people = [game.characters[who] for who in ids]
        masked = [each for each in people if self._gives_away(each, words)]
        whole = [each for each in people if name_words(each.name) == words]
        if not masked or (not whole and all(_is_slight(word, words) for word in words)):
            return typed
        lone = len([word for word in words if word not in _SMALL_WORDS]) == 1
        if lone and typed.islower() and not self._is_a_name(text, start, typed, masked[0]):
            return typed
        if whole and len(words) > 1:
            people = whole
        sent = {self._name_in_text(each) if each in masked else typed for each in people}
        labelled = [
            s.id for s in game.all(Seen).values() if s.label and fold(s.label) == fold(typed)
        ]
        others = [game.characters[who] for who in labelled if who not in ids]
        if len(sent) > 1 or (others and sent != {typed}):
            names = listing((both_names(game, each) for each in (*people, *others)), "or")
            raise Refusal(
                f"{quote(typed)} could be {names}. Write the whole name, or put what the players "
                'should get in "quotes".'
            )
        return sent.pop()

    def _is_a_name(self, text: str, start: int, typed: str, owner: Character) -> bool:
        """Whether a word in lower case is one all the same, and not the tide that rose."""
        before, as_a_name = text[:start], capital(typed)
        if typed[-1].isdigit():
            return True
        if re.search(_ARTICLE, before) or before.endswith(f"{as_a_name} "):
            return False
        if not text.islower():
            return bool(re.search(rf"\b{re.escape(as_a_name)}\b", text))
        if re.search(_SENTENCE_START, before):
            return True
        raise Refusal(
            f"{quote(typed)} could be {owner.name}, whom the players do not know by that name. "
            f'Write {as_a_name} for them, or "{typed}" to send the word.'
        )

    def _gives_away(self, character: Character, words: list[str]) -> bool:
        """An alias may hold part of the name, which is then no secret."""
        if character.alias:
            return not set(words) <= set(name_words(character.alias))
        return bool(_copy_of(self.game, character))


class WhisperedNames(PublicNames):
    """They bring nobody into sight, since the next label would tell the other players of it."""

    def _name_in_text(self, character: Character) -> str:
        seen = self.game.all(Seen).get(character.id)
        if character.alias or (seen and seen.label):
            return public_name(self.game, character)
        return self._known_as(_copy_of(self.game, character))


def newly_given_away(
    then: Campaign, now: Campaign, old: Iterable[Entry], new: Iterable[Entry]
) -> Character | None:
    """Someone masked or hidden since `then`, whom only the new entries name to the players."""

    def words_in(entries: Iterable[Entry]) -> set[str]:
        told = (text for e in entries for text in (e.public, e.story, e.met, *e.asides.values()))
        return set(name_words(" ".join(told)))

    fresh = {word for word in words_in(new) - words_in(old) if not _is_slight(word, [word])}
    for who in (who for who in now.characters.values() if fresh and (who.alias or who.hidden)):
        was = then.characters.get(who.id) or replace(who, alias="", hidden=False)
        secret = set(name_words(f"{public_name(then, was)} {'' if was.alias else was.name}"))
        if who.hidden and not was.hidden and fresh & secret:
            return who
        if who.alias and not was.alias and fresh & secret - set(name_words(who.alias)):
            return who
    return None


def _joins(name: str, gap: str) -> bool:
    """A full stop ends the sentence, and so the name, unless it follows an initial or a title."""
    last = name_words(name)[-1]
    goes_on = "." not in gap or len(last) == 1 or last in _SHORTENED
    return goes_on and bool(re.fullmatch(_JOINS, gap))


def _is_slight(word: str, run: list[str]) -> bool:
    """An initial, a number or one ideograph says nothing by itself."""
    return word in _SMALL_WORDS or word.isdigit() or (len(word) == 1 and len(run) == 1)
