"""Running a command that is about one character for each of several."""

from collections.abc import Callable
from functools import wraps
from itertools import zip_longest

from foresight_tui.campaign.character import Character
from foresight_tui.commands.parsing.names import take_several
from foresight_tui.commands.play import Play
from foresight_tui.commands.words import Word, Words, spelled
from foresight_tui.errors import Refusal

type Handler = Callable[[Play, Words], None]


def for_each_named(
    starts_rest: Callable[[Character, Words], object],
) -> Callable[[Handler], Handler]:
    """The handler gets the line once for each, with the typed dice shared out in their order."""

    def decorate(handler: Handler) -> Handler:
        @wraps(handler)
        def run(play: Play, words: Words) -> None:
            if not (everyone := take_several(play.campaign, words, starts_rest)):
                return handler(play, words)
            dice, purpose = words.dice(), play.purpose
            if len(dice) > len(everyone):
                raise Refusal(f"That is {len(dice)} dice for {len(everyone)} of them.")
            for character, face in zip_longest(everyone, dice):
                own = words.copy()
                own.left.insert(0, Word("word", character.name, spelled(character.name, True)))
                own.left += [Word("die", str(face), f"={face}")] if face else []
                play.purpose = purpose
                handler(play, own)
                own.finish()
            words.left = []
            return None

        return run

    return decorate
