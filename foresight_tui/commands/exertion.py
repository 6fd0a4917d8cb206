"""Tiring and resting: exhaustion and power pools today, and fatigue points in 1986."""

from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction

from msgspec.structs import replace

from foresight_tui.campaign import abilities
from foresight_tui.campaign.character import Character
from foresight_tui.campaign.condition import with_fatigue, with_track, with_wounds
from foresight_tui.campaign.players import shows_numbers
from foresight_tui.campaign.values import one_of, whole
from foresight_tui.commands.core.composing import TASK_KEYWORDS, TASK_OPTIONS, dress
from foresight_tui.commands.core.naming import (
    need_characters,
    or_default,
    take_character,
    take_name,
)
from foresight_tui.commands.core.play import Play
from foresight_tui.commands.core.registry import command
from foresight_tui.commands.core.rollers import take_ability
from foresight_tui.commands.core.rolling import outlook_of, report, throw
from foresight_tui.commands.core.words import Words
from foresight_tui.errors import Refusal
from foresight_tui.rules.arithmetic import rounded
from foresight_tui.rules.durations import HOUR, MINUTE, parse_span, span
from foresight_tui.rules.foresight import body
from foresight_tui.rules.foresight.exhaustion import (
    FATIGUE,
    HARMFUL_DEPTH,
    POOLS,
    PUSH,
    REST,
    gathering,
)
from foresight_tui.rules.foresight.task import Modifier, Task
from foresight_tui.rules.ruleset import Feature
from foresight_tui.text import capital, choose, figure, listing

RESTS_1986 = {"breather": 5 * MINUTE, "meal": HOUR, "nap": HOUR, "sleep": 8 * HOUR}
_ROLLS = {
    "needs": Feature.EXHAUSTION,
    "syntax": "roll",
    "options": (*TASK_OPTIONS, "push"),
    "keywords": (*TASK_KEYWORDS, "push", "fatigue", "mana", "piety", "spirit"),
    "dice": {"toughness": 100},
    "previews": True,
    "amends": True,
    "repeats": True,
}


def _tracks(character: Character) -> list[str]:
    return list(dict.fromkeys((FATIGUE, *POOLS, *character.tracks, *character.pools)))


def _tell(
    play: Play, character: Character, news: str, secret: bool = False, seconds: int = 0
) -> None:
    public = f"{character.public_name} {news}" * (shows_numbers(character) and not secret)
    play.log(f"{character.name} {news}", public, [character], seconds=seconds)


def tire(play: Play, who: int, track: str, secret: bool) -> None:
    character = play.characters[who]
    level = character.tracks.get(track, 0) + 1
    character = play.put(with_track(character, track, level))
    _tell(play, character, f"is at {track} {level}.", secret)
    if level >= HARMFUL_DEPTH:
        task = replace(abilities.toughness_task(play, character), secret=secret)
        roll = throw(play, task, "toughness")
        report(play, roll, "overexertion", "no harm" if roll.success else "a wound")
        if not roll.success:
            play.put(with_wounds(play, character, character.wounds + 1))


def take_push(play: Play, words: Words) -> str | None:
    """The track to push with, which is empty if the GM leaves it to us."""
    if not play.offers(Feature.EXHAUSTION):
        return None
    flagged, named = words.flag("push"), words.option("push")
    return named or ("" if flagged else None)


@contextmanager
def pushed(play: Play, task: Task, track: str | None) -> Iterator[Task]:
    """The level is taken once the roll is made, since it counts only from the next."""
    if track is None:
        yield task
        return
    character = play.characters.get(task.who)
    if character is None:
        raise Refusal("A bare Score has no track to push with. Add +4 instead.")
    own = next((pool for pool, skill in character.pools.items() if skill == task.ability), FATIGUE)
    track = choose(track, _tracks(character), "track") if track else own
    yield task.plus(Modifier("push", PUSH))
    tire(play, character.id, track, task.secret)


@command(
    "exert [WHO] [TRACK] [EN|WP] [MODIFIERS] [=DIE]",
    "Roll toughness against hard effort. A failure adds a level of Fatigue, or of the track named.",
    "exert teo -1 =80",
    **{**_ROLLS, "options": TASK_OPTIONS},
)
def exert(play: Play, words: Words) -> None:
    character, die = or_default(play, take_character(play, words), play.selected), words.die()
    track = take_name(words, _tracks(character)) or FATIGUE
    task = dress(
        play, abilities.toughness_task(play, character, words.flag("en", "wp").upper()), words
    )
    play.foresee(lambda: outlook_of(play, task))
    roll = throw(play, task, typed=die)
    report(play, roll, f"exertion ({task.ability})", main=True)
    if not roll.success:
        tire(play, character.id, track, task.secret)


@command(
    "gather [WHO] POOL [SKILL] [MODIFIERS] [=DIE] [push]",
    "Gather power. The skill is remembered for that pool.",
    "gather ines mana wp =50",
    **_ROLLS,
)
def gather(play: Play, words: Words) -> None:
    push, die = take_push(play, words), words.die()
    character = or_default(play, take_character(play, words), play.selected)
    pool = take_name(words, _tracks(character)[1:]) or next(iter(character.pools), "")
    if not pool:
        raise Refusal(f"Which pool? Try {listing(POOLS, 'or')}, or `set NAME pool:chi=WP`.")
    if skill := take_ability(play, character, words):
        character = play.change(character, pools={**character.pools, pool: skill})
    plain = abilities.task_for(play, character, character.pools.get(pool, "WP"))
    task = dress(play, abilities.in_domain(character, plain, pool), words)
    with pushed(play, task, None if push is None else push or pool) as task:
        play.foresee(lambda: outlook_of(play, task))
        roll = throw(play, task, typed=die)
        works, cost = gathering(roll.quality)
        result = "fizzles" if not works else "works, at a cost" if cost else "works"
        report(play, roll, f"gather {pool}", result, main=True)
        if cost:
            tire(play, character.id, pool, task.secret)


@command(
    "rest [WHO … | party] [TRACK] [helped]",
    "Clear one level of each exhaustion track. `spend` then puts its time on the clock.",
    "rest party",
    needs=Feature.EXHAUSTION,
    keywords=("party", "helped"),
)
def rest(play: Play, words: Words) -> None:
    helped = words.flag("helped")
    everyone = need_characters(play, words, play.selected)
    tracks = [track for character in everyone for track in _tracks(character)]
    only = take_name(words, list(dict.fromkeys(tracks)))
    longest = 0
    for character in everyone:
        for track, depth in character.tracks.items():
            if only not in ("", track):
                continue
            if depth not in REST and not helped:
                play.say(f"{character.name}'s {track} {depth} needs outside help. Add `helped`.")
                continue
            character = play.put(with_track(character, track, depth - 1))
            longest = max(longest, REST.get(depth, 0))
            _tell(play, character, f"rests: {track} {depth - 1}.")
    if longest:
        play.log(f"The rest takes {span(longest)}.", seconds=longest)
    play.say("" if play.lines else "Nobody there is tired.")


@command(
    "rest [WHO … | party] [breather | meal | nap | sleep]",
    "Get fatigue points back. `spend` then puts the time on the clock.",
    "rest party sleep",
    needs=Feature.STAMINA,
    keywords=("party", *RESTS_1986),
)
def rest_1986(play: Play, words: Words) -> None:
    kind = words.flag(*RESTS_1986) or "breather"
    for character in need_characters(play, words, play.selected):
        level = Fraction(_restores(play, character, kind))
        points = max(abilities.fatigue_points(play, character), level)
        character = replace(character, drained=character.drained and kind != "sleep")
        character = play.put(with_fatigue(play, character, points))
        shown = figure(abilities.fatigue_points(play, character))
        _tell(play, character, f"rests: fatigue {shown}.")
    play.log(f"{capital(kind)}: {span(RESTS_1986[kind])}.", seconds=RESTS_1986[kind])


def _restores(play: Play, character: Character, rest: str) -> int:
    """Normal, Threshold or Reserve fatigue."""
    if rest == "sleep":
        return abilities.normal_fatigue(play, character)
    threshold, reserve = abilities.fatigue_levels(play, character)
    return threshold if rest == "breather" else reserve


@command(
    "exercise [WHO … | party] PACE TIME",
    "Spend fatigue points on travel: amble, stroll, jog, run or sprint.",
    "exercise party stroll 2h",
    needs=Feature.STAMINA,
    keywords=("party", *body.PACES),
)
def exercise(play: Play, words: Words) -> None:
    pace = one_of("The pace", words.flag(*body.PACES), body.PACES)
    seconds = parse_span("".join(w.text for w in words.take(lambda w: w.keyword[:1].isdigit())))
    for character in need_characters(play, words, play.selected):
        hourly = body.hourly_fatigue(pace, character.load)
        points = abilities.fatigue_points(play, character)
        left = points - Fraction(rounded(Fraction(2 * seconds * hourly, HOUR)), 2)
        character = play.put(with_fatigue(play, character, left))
        news = f"{body.pace_achieved(pace, character.wounds)}s: fatigue "
        if left < 0 < points:
            news += f"0 after {span(rounded(points * HOUR / hourly))}"
        else:
            news += figure(abilities.fatigue_points(play, character))
        _tell(play, character, f"{news}.")
    play.log(f"The {pace} takes {span(seconds)}.", seconds=seconds)


@command(
    "treat WHO [LEVELS] [worst]",
    "Take wound levels off by treatment, or with `worst`, the convalescence penalty. "
    "For medical care with rolls: begin obvious WHO vs PATIENT.",
    "treat teo",
    needs=Feature.QUALITY,
    keywords=("worst",),
)
def treat(play: Play, words: Words) -> None:
    worst = words.flag("worst") if play.offers(Feature.EXHAUSTION) else ""
    numbers = words.take(lambda word: word.keyword.isdigit())
    levels = whole("Levels", numbers[-1].text, 1) if numbers else 1
    for character in need_characters(play, words, play.selected):
        if not character.wounds:
            play.say(f"{character.name} is not wounded.")
        elif worst and character.worst <= character.wounds:
            play.say(f"{character.name}'s worst level is the present one. Treat the wound itself.")
        elif worst:
            treated = play.change(character, worst=max(character.wounds, character.worst - levels))
            _tell(play, treated, f"is treated: convalescence at −{treated.worst}.")
        else:
            treated = play.put(with_wounds(play, character, character.wounds - levels))
            _tell(play, treated, f"is treated: wound {treated.wounds}.")
