"""Someone who is made in passing, by being named on a line."""

from foresight_tui.campaign.character import Character
from foresight_tui.commands.parsing.names import free_name
from foresight_tui.commands.play import Play
from foresight_tui.commands.words import Words, spelled
from foresight_tui.errors import Refusal
from foresight_tui.game.characters import Add
from foresight_tui.text import capital, closest, quote


def newcomer(play: Play, words: Words) -> Character:
    """A bare name is enough, unless it looks like a slip for someone known."""
    word = words.left[0]
    if word.kind != "word" or (word.keyword and not word.text[0].isalpha()):
        raise Refusal(f"{quote(word.typed)} is not a name.")
    if word.keyword:
        names = (character.name for character in play.campaign.characters.values())
        if near := closest(word.text, names, 0.66):
            raise Refusal(
                f"There is nobody called {quote(word.text)}. Did you mean {near}? "
                f"For someone new, write {spelled(capital(word.text), always=True)}."
            )
    words.skip()
    name = free_name(play.campaign, capital(word.text) if word.keyword else word.text)
    return play.bring(Add(name, in_passing=True))[0]
