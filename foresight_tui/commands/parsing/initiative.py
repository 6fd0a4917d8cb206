"""Initiative for several, each with their own modifiers and die: `amy -1 =12 bo=40`.

Names in a row share what follows them: `g1 g2 g3 =30`.
"""

from collections.abc import Callable

from foresight_tui.campaign.state import Campaign
from foresight_tui.campaign.terms import NO_DICE, NO_TERMS, Dice
from foresight_tui.commands.parsing.names import need_fighting, nobody_called, take_characters
from foresight_tui.commands.parsing.terms import take_terms
from foresight_tui.commands.words import Words
from foresight_tui.errors import Refusal
from foresight_tui.game.edition import Named
from foresight_tui.rules.dice import DieName


def take_initiative(
    campaign: Campaign, words: Words, die_of: Callable[[int], DieName]
) -> tuple[Named, Dice]:
    given: dict[int, Words] = {}
    sharing: list[int] = []
    while words:
        if words.left[0].kind == "word" and words.left[0].keyword != "hampered":
            if not (named := take_characters(campaign, words)):
                raise nobody_called(campaign, words.left[0].text)
            sharing = [need_fighting(campaign, character) for character in named]
            given.update((who, Words()) for who in sharing)
            # Players throw their own dice, so in `amy bo=40` the 40 is Bo's alone.
            if words and words.left[0].glued and any(each.kind == "pc" for each in named):
                sharing = sharing[-1:]
        elif sharing:
            word = words.left.pop(0)
            for who in sharing:
                given[who].left.append(word)
        else:
            raise Refusal("Whose is that? Put a name before each die: amy=12 bo=40")
    dice, hampered = NO_DICE, tuple(who for who, own in given.items() if own.flag("hampered"))
    for who, own in given.items():
        if face := own.die():
            dice = dice.showing({die_of(who): face})
        if (terms := take_terms(campaign, own, who)) != NO_TERMS:
            dice = dice.with_terms(die_of(who), terms)
        own.finish()
    return Named(tuple(given), hampered), dice
