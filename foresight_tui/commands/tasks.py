"""Plain ForeSight tasks, alone or as a party, and tasks kept under a name."""

from itertools import islice

from msgspec.structs import replace

from foresight_tui.campaign.abilities import task_for
from foresight_tui.campaign.character import Character, Skill
from foresight_tui.campaign.entry import Entry
from foresight_tui.campaign.scene import NamedResult, SavedTask
from foresight_tui.commands.core.composing import (
    TASK_KEYWORDS,
    TASK_OPTIONS,
    compose,
    dress,
    is_private,
    take_early,
)
from foresight_tui.commands.core.desk import Desk, perform
from foresight_tui.commands.core.naming import free_name, need_party, take_character
from foresight_tui.commands.core.play import Foreseen, Outlook, Play, Reply
from foresight_tui.commands.core.registry import Key, command, commands_for
from foresight_tui.commands.core.rollers import not_a_task, take_ability
from foresight_tui.commands.core.rolling import (
    outlook_of,
    report,
    roll_data,
    throw,
    title_of,
    working,
)
from foresight_tui.commands.core.saved_tasks import expand_saved, saved_task
from foresight_tui.commands.core.words import Words
from foresight_tui.commands.exertion import pushed, take_push
from foresight_tui.commands.opposing import oppose
from foresight_tui.errors import Refusal
from foresight_tui.rules.foresight.quality import SUCCESSES, Quality, random_quality
from foresight_tui.rules.foresight.task import Roll, Task, odds_of, success_chance, time_taken
from foresight_tui.rules.ruleset import Feature
from foresight_tui.text import capital, choose, clean_name, fold, joined, percent, quote

TASK_KEY = Key("t", "task")
SPOILED_FOR = 30  # log entries
_ROLLS = {"needs": Feature.QUALITY, "syntax": "roll", "previews": True, "amends": True}
_TASKS = {
    **_ROLLS,
    "repeats": True,
    "options": (*TASK_OPTIONS, "as", "push", "who", "ability"),
    "splits": ("vs",),
    "keywords": (*TASK_KEYWORDS, "party"),
    "dice": {"toughness": 100},
}


@command(
    "task [WHO] ABILITY [MODIFIERS] [=DIE] [secret]",
    "Roll a task. 17x4 is a bare Score and BEF, and no:NAME switches a modifier off.",
    "task 17x4 -2 -2 +1 +2 +1",
    "task ines search hard -1dark =37",
    "task ines stealth time=10m as=approach",
    keys=(TASK_KEY, Key("b", "build on", line="build ")),
    **_TASKS,
)
def task(play: Play, words: Words) -> None:
    expand_saved(play, words)
    if any(word.keyword == "vs" for word in words.left):
        return oppose(play, words)
    if words.flag("party"):
        return party(play, words)
    name, push, die = words.option("as"), take_push(play, words), words.die()
    composed = compose(play, words, play.selected)
    words.finish()
    with pushed(play, composed, push) as composed:
        warning = _spoiled(play, composed)
        play.foresee(lambda: outlook_of(play, composed, warning))
        roll = throw(play, composed, typed=die)
        report(play, roll, main=True)
        play.say(working(composed, play.edition), warning)
    _grow_familiar(play, roll)
    if name:
        _name_result(play, clean_name(name), roll)
    return None


@command(
    "party ABILITY [MODIFIERS] [=DIE …] [secret]",
    "Roll for every PC who is present. Typed dice go in the roster's order.",
    "party search -1 secret",
    "party stealth =12 =40",
    **{**_TASKS, "options": TASK_OPTIONS, "dice": {}},
)
def party(play: Play, words: Words) -> None:
    words.numbers_as_dice(after_a_die=True)
    dice, tasks = words.dice(), []
    early = take_early(words)
    everyone = need_party(play)
    if len(dice) > len(everyone):
        raise Refusal(f"That is {len(dice)} dice for a party of {len(everyone)}.")
    for character in everyone:
        own = words.copy()
        if not (ability := take_ability(play, character, own)):
            raise not_a_task(play, own, character, named=True)
        plain = task_for(play, character, ability)
        own.left += early
        tasks.append(dress(play, plain, own, lenient=True))
        own.finish()
    words.left = []
    play.foresee(lambda: _party_outlook(play, tasks))
    play.dice.typed["main"] = dice
    rolls = [throw(play, each) for each in tasks]
    best = min(rolls, key=lambda roll: roll.quality)
    # They work side by side, so the party takes as long as its slowest.
    slowest = max(time_taken(roll.task.seconds, roll.quality, play.edition) for roll in rolls)
    for roll in rolls:
        report(
            play, roll, main=roll is best, group=play.origin, seconds=slowest if roll is best else 0
        )
    play.data["rolls"] = [{"name": r.task.name, **roll_data(r, play.edition)} for r in rolls]


def _party_outlook(play: Play, tasks: list[Task]) -> Outlook:
    width = max(len(each.name) for each in tasks)
    lines = [
        f"{each.name:<{width}}  {percent(success_chance(each, play.edition)):>4}  "
        + working(each, play.edition)
        for each in tasks
    ]
    return Outlook(joined("Party", tasks[0].ability, "secret" * tasks[0].secret), lines=lines)


def _spoiled(play: Play, task: Task) -> str:
    if not play.edition.botch_spoils or not task.who:
        return ""
    for entry in islice(reversed(play.tables[Entry].values()), SPOILED_FOR):
        roll = entry.roll
        if isinstance(roll, Roll) and (roll.task.who, roll.task.ability) == (
            task.who,
            task.ability,
        ):
            botched = entry.main and roll.quality is Quality.BOTCH
            return "The last try was a QR10: that approach is spoiled." * botched
    return ""


def _grow_familiar(play: Play, roll: Roll) -> None:
    roller = play.characters.get(roll.task.who)
    if not roller or not play.offers(Feature.FAMILIARITIES) or roll.quality > Quality.GOOD:
        return
    used = {modifier.name for modifier in roll.task.modifiers} - set(roll.task.off)
    for trait in roller.traits:
        if trait.kind == "familiarity" and trait.value < 0 and trait.name in used:
            roller = play.put(roller.with_trait(replace(trait, value=trait.value + 1)))
            play.log(f"{roller.name} grows familiar with {trait.name}: now {trait.value + 1}.")


def _name_result(play: Play, name: str, roll: Roll) -> None:
    known = {fold(result.name): result.id for result in play.all(NamedResult).values()}
    id_ = known.get(fold(name)) or play.new_id()
    play.put(NamedResult(id_, name, roll.quality, is_private(play, roll.task)))


def _odds_line(desk: Desk, text: str) -> str:
    first = commands_for(desk.campaign.rules).get(text.strip().partition(" ")[0].lower())
    if first and (first.previews or first.foresees) and first.name != "odds":
        return text
    return f"{'oppose' if 'vs' in text.lower().split() else 'task'} {text}"


def _foresee_odds(desk: Desk, text: str) -> Outlook | None:
    return desk.preview(_odds_line(desk, text))


@command(
    "odds TASK",
    "Show the odds of a task, or of any line that rolls, and roll nothing.",
    scope="desk",
    syntax="text",
    foresees=_foresee_odds,
)
def odds(desk: Desk, words: Words) -> Reply:
    desk.store.refresh()
    outlook = _foresee_odds(desk, words.raw)
    if outlook is None:
        raise Refusal("That line would roll nothing, so it has no odds.")
    lines = [outlook.title]
    if isinstance(outlook.task, Task):
        edition = desk.campaign.edition
        spread = odds_of(outlook.task, edition).spread
        limits = dict(zip(SUCCESSES, spread.limits, strict=True))
        lines[0] = joined(lines[0], working(outlook.task, edition))
        lines.append(
            "  ".join(
                f"QR{quality} {f'≤{limits[quality]} ' if quality in limits else ''}{chance}%"
                for quality, chance in spread.chances.items()
                if chance
            )
        )
    return Reply("\n".join([*lines, *outlook.lines]), outlook.data)


@command(
    "save NAME TASK",
    "Keep a task under a name. `task NAME` rolls it, with any more words. Alone, it lists them.",
    syntax="text",
)
def save(play: Play, words: Words) -> None:
    task_command = commands_for(play.rules)["task"]
    typed = task_command.parse(words.raw)
    if not typed:
        saved = (f"{each.name}: {each.words}" for each in play.all(SavedTask).values())
        return play.say(*saved, "" if play.all(SavedTask) else "No tasks are saved yet.")
    name = clean_name(typed.word())
    if fold(name) in play.roster.ids:
        raise Refusal(f"{quote(name)} is a character's name. Pick another for the task.")
    typed.take(lambda word: word.kind == "die")
    expand_saved(play, typed)
    trial = Play(play, play.dice, play.catalogue, play.selected)
    trial.previewing = True
    try:
        perform(trial, task_command, str(typed))
    except Foreseen as foreseen:
        who = foreseen.outlook.task.who if foreseen.outlook.task else 0
    # The roller is kept by id, to outlast a change of name.
    rest = typed.copy()
    named = who and play.roster.matching(rest.left[0].text) and take_character(play, rest)
    if named and named.id == who and rest and rest.left[0].kind == "word":
        typed = rest
    else:
        who = 0
    old = saved_task(play, name)
    play.put(SavedTask(old.id if old else play.new_id(), name, str(typed), who))
    return play.say(f"Saved as {name}. `task {name}` rolls it.")


@command("forget NAME", "Drop a saved task or a named result.")
def forget(play: Play, words: Words) -> None:
    kept: list[SavedTask | NamedResult] = [
        *play.all(SavedTask).values(),
        *play.all(NamedResult).values(),
    ]
    name = choose(words.rest(), [each.name for each in kept], "saved task or result")
    for each in kept:
        if each.name == name:
            play.drop(each)
    play.say(f"Forgot {name}.")


@command(
    "name NAME [SKILL]",
    "Make an NPC of the last bare Score in the log, or of the one under the Log tab's cursor.",
    "task 14x4",
    'name "Night Porter" search',
    keys=(Key("n", "name a bare score", "log", "{entry}"),),
    needs=Feature.QUALITY,
)
def name_bare_score(play: Play, words: Words) -> None:
    entry, roll = _bare_roll(play, words.number("entry", 1, 10**11))
    bare = roll.task
    npc = Character(play.new_id(), free_name(play, words.word()))
    ability = take_ability(play, npc, words) or capital(words.rest()) or "Knack"
    if ability in play.book.attributes:
        npc = replace(npc, attributes={ability: bare.score})
    else:
        npc = replace(npc, skills={clean_name(ability): Skill(score=bare.score, bef=bare.bef)})
    named = replace(bare, who=play.put(npc).id, name=npc.name, ability=ability)
    text = entry.text.replace(title_of(bare), title_of(named), 1)
    play.change(entry, text=text, roll=replace(roll, task=named))
    play.log(f"{title_of(bare)} was {npc.name}, with {ability} {bare.score} ×{bare.bef}.")
    play.reply.focus = npc.id


def _bare_roll(play: Play, wanted: int | None) -> tuple[Entry, Roll]:
    for entry in reversed(play.tables[Entry].values()):
        roll = entry.roll
        bare = isinstance(roll, Roll) and not roll.task.who and not roll.task.ability
        if bare and wanted in (None, entry.id):
            return entry, roll
    raise Refusal("The recent log has no bare Score, such as 17x4, to name there.")


@command("qr [=D10]", "Roll a random QR.", "qr", "qr =4", **_ROLLS)
def random_qr(play: Play, words: Words) -> None:
    die = play.dice.throw("main", 10, words.die(10))
    quality = random_quality(die)
    play.log(f"Random QR · {die} on a D10 → QR{quality}", dice=(die,))
    play.data.update(roll=die, qr=int(quality))
