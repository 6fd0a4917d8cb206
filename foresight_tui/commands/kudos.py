"""Decisive Factor kudos, and the GM's own counters."""

from foresight_tui.campaign.editing import Editor
from foresight_tui.campaign.entry import Entry
from foresight_tui.campaign.players import shows_numbers
from foresight_tui.campaign.values import is_number, whole
from foresight_tui.commands.amending import amend_with
from foresight_tui.commands.characters import log_changes
from foresight_tui.commands.core.attempts import DICE, OPTIONS
from foresight_tui.commands.core.desk import Desk
from foresight_tui.commands.core.naming import (
    need_characters,
    take_character,
)
from foresight_tui.commands.core.play import Play, Reply
from foresight_tui.commands.core.registry import Key, command
from foresight_tui.commands.core.words import Words, roll_words
from foresight_tui.errors import Refusal
from foresight_tui.rules.decisive.engine import (
    Throw,
)
from foresight_tui.rules.ruleset import Feature
from foresight_tui.text import count, matching


@command(
    "kudo [WHO] factor | fudge | luck [=FACE]",
    "Spend a kudo to reroll one die of the last roll, once. The new face stands.",
    needs=Feature.FACTORS,
    keys=(Key("K", "kudo"),),
    scope="desk",
    keywords=DICE,
)
def kudo(desk: Desk, words: Words) -> Reply:
    desk.store.refresh()
    campaign, step = desk.campaign, desk.last_rolled()
    typed = words.take(lambda word: word.key.lower() in DICE or word.keyword in DICE)
    faces = words.take(lambda word: word.keyword.startswith("="))
    if len(typed) != 1:
        raise Refusal("Reroll which die? Say factor, fudge or luck.")
    die, face = (typed[0].key.lower(), typed[0].text) if typed[0].key else (typed[0].keyword, "")
    face = faces[-1].text[1:] if faces else face
    named = take_character(campaign, words)
    words.finish()
    logged = (
        (campaign.all(Entry).get(id_) for id_ in step.recipe.entries)
        if step and step.recipe
        else ()
    )
    throws = [entry.roll for entry in logged if entry and isinstance(entry.roll, Throw)]
    throw = next((t for t in throws if not named or t.attempt.who == named.id), None)
    if not step or not step.recipe or throw is None:
        raise Refusal(
            f"The last roll was not {named.name}'s." if named else "There is no roll to reroll."
        )
    spender = campaign.characters.get(throw.attempt.who)
    if spender is None:
        raise Refusal("That roll was nobody's, so there are no kudos to spend on it.")
    line = Words(roll_words(step.recipe.line, OPTIONS))
    two_sided, tail = line.cut("vs")
    if len(throws) > 1 and not two_sided:
        raise Refusal("A kudo cannot reach into a party roll. Roll that one on its own.")
    second = throw is not throws[0]
    if (tail if second else line).option("kudo"):
        raise Refusal("A kudo has already been spent on that roll, and its new face stands.")
    if not spender.kudos:
        raise Refusal(f"{spender.name} has no kudos to spend.")
    if (die == "luck" and throw.factor != "luck") or (die == "factor" and throw.attempt.fixed):
        raise Refusal(f"The {die} die was not thrown for that roll.")

    def pay(play: Play) -> None:
        play.change(spender, kudos=play.characters[spender.id].kudos - 1)

    addition = f"{'vs ' * second}kudo={die}{':' * bool(face)}{face}"
    reply = amend_with(desk, addition, f"a kudo rerolled the {die} die", pay)
    reply.text += f"\n{spender.name} has {count(spender.kudos - 1, 'kudo')} left."
    return reply


@command(
    "award [WHO … | party] [N]",
    "Give kudos.",
    "award ines",
    needs=Feature.FACTORS,
    keywords=("party",),
)
def award(play: Play, words: Words) -> None:
    numbers = words.take(lambda word: is_number(word.keyword))
    number = whole("Kudos", numbers[-1].text, 1, 99) if numbers else 1
    for character in need_characters(play, words, play.selected):
        character = play.change(character, kudos=character.kudos + number)
        text = f"{character.name} gets {count(number, 'kudo')}, and has {character.kudos}."
        play.log(text, text * shows_numbers(character), [character])
        play.data["kudos"] = character.kudos


@command(
    "count WHO NAME +N | N",
    "Change or set a counter of your own, such as hits.",
    "count teo hits +1",
    needs=Feature.FACTORS,
    keys=(Key("d", "counter", "combat", "{who} "),),
)
def count_up(play: Play, words: Words) -> None:
    numbers = words.take(lambda word: is_number(word.keyword))
    everyone = need_characters(play, words, play.selected)
    if not numbers or not words:
        raise Refusal("Count what, and by how much? For example: count amy hits +1")
    editor, typed = Editor(play), words.rest()
    for character in everyone:
        name = next(iter(matching(typed, character.tracks)), typed)
        log_changes(
            play,
            character,
            editor.apply(character, editor.exact_key(f"counter:{name}"), numbers[-1].text),
        )
