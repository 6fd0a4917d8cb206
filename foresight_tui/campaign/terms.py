"""What the GM adds to a roll, and the dice that go with an action."""

from collections.abc import Collection, Mapping, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from foresight_tui.rules.dice import DieName
from foresight_tui.rules.foresight.task import Modifier

type Offer = Literal["build", "against", "pm"]


class Earlier(Struct, frozen=True, omit_defaults=True):
    """A result that a roll leans on: in the log, or kept under a name."""

    offer: Offer
    source: int  # the id of the entry or the named result
    # As it stood, for when its source is out of reach.
    quality: int
    secret: bool = False
    name: str = ""


class Terms(Struct, frozen=True, omit_defaults=True):
    modifiers: tuple[Modifier, ...] = ()
    traits: tuple[str, ...] = ()  # the modifiers whose values are on the roller's sheet
    off: tuple[str, ...] = ()  # the starts of the names of modifiers to switch off
    earlier: tuple[Earlier, ...] = ()
    secret: bool | None = None  # False where the GM said `public`
    needs: int = 0
    stake: str = ""
    seconds: int = 0
    domain: str = ""  # the exhaustion track that counts in full


NO_TERMS = Terms()


class Dice(Struct, frozen=True, omit_defaults=True):
    faces: tuple[tuple[DieName, int], ...] = ()
    typed: dict[str, tuple[int, ...]] = {}  # for the next dice of each name that have no face
    terms: tuple[tuple[DieName, Terms], ...] = ()  # for one roll among an action's several
    asked: tuple[DieName, ...] = ()  # a player's answer gives these, so they wait for it

    def showing(self, faces: Mapping[DieName, int]) -> Dice:
        return replace(self, faces=tuple({**dict(self.faces), **faces}.items())) if faces else self

    def with_terms(self, name: DieName, terms: Terms) -> Dice:
        return replace(self, terms=tuple({**dict(self.terms), name: terms}.items()))

    def terms_of(self, name: DieName) -> Terms:
        return dict(self.terms).get(name, NO_TERMS)

    def retyped(self, typed: Mapping[str, Sequence[int]]) -> Dice:
        """Typed faces replace those thrown under their name, in order. The rest wait."""
        dice = self
        for name, faces in typed.items():
            thrown = [each for each, _ in self.faces if each.name == name]
            dice = dice.showing(dict(zip(thrown, faces, strict=False)))
            if spare := tuple(faces[len(thrown) :]):
                dice = replace(dice, typed={**dice.typed, name: spare})
        return dice

    def over(self, earlier: Dice) -> Dice:
        dice = earlier.retyped(self.typed).showing(dict(self.faces))
        return replace(dice, terms=tuple(dict((*earlier.terms, *self.terms)).items()))

    def handed_over(self, heirs: Mapping[int, int], names: Collection[str]) -> Dice:
        """For when an amendment puts someone in another's place."""

        def handed(name: DieName) -> DieName:
            return replace(name, who=heirs.get(name.who, name.who)) if name.name in names else name

        return replace(
            self,
            asked=tuple(name for name in self.asked if handed(name) == name),
            faces=tuple((handed(name), face) for name, face in self.faces),
            terms=tuple((handed(name), terms) for name, terms in self.terms),
        )


NO_DICE = Dice()
