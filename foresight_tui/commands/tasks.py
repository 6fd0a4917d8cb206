"""Plain ForeSight tasks, alone or as a party, and tasks kept under a name."""

from msgspec.structs import replace

from foresight_tui.campaign.entry import Entry
from foresight_tui.campaign.named_result import NamedResult
from foresight_tui.campaign.saved_task import SavedTask
from foresight_tui.campaign.state import Campaign
from foresight_tui.commands.desk import Desk, perform
from foresight_tui.commands.opposed import oppose
from foresight_tui.commands.parsing.attempts import (
    revise_attempt,
    take_ability,
    take_attempts,
    take_roller,
    take_several_rollers,
)
from foresight_tui.commands.parsing.modifiers import remembered
from foresight_tui.commands.parsing.names import free_name, need_party, take_character
from foresight_tui.commands.parsing.saved_tasks import expand_saved, saved_task
from foresight_tui.commands.parsing.terms import (
    TASK_KEYWORDS,
    TASK_OPTIONS,
    take_push,
)
from foresight_tui.commands.play import Play
from foresight_tui.commands.purpose import split_purpose, take_purpose
from foresight_tui.commands.registry import ALSO_KNOWN_AS, Key, command, commands_for, revises
from foresight_tui.commands.words import Word, Words, plain_words
from foresight_tui.errors import Refusal
from foresight_tui.game.scene import Forget, SaveTask
from foresight_tui.game.tasks import NameRoller, RollParty, RollQuality, RollTask
from foresight_tui.rules.foresight.task import Roll
from foresight_tui.rules.ruleset import Feature
from foresight_tui.text import capital, choose, clean_name, fold, listing, quote
from foresight_tui.wording.odds import odds_reply
from foresight_tui.wording.reply import Outlook, Reply
lazy from foresight_tui.commands.casting import save_casting  # it brings in all of combat

TASK_KEY = Key("t", "task")
_ROLLS = {"needs": Feature.QUALITY, "syntax": "roll", "previews": True}
_TASKS = {
    **_ROLLS,
    "options": (*TASK_OPTIONS, "as", "push", "who", "ability"),
    "keywords": (*TASK_KEYWORDS, "party"),
    "dice": {"toughness": 100},
}


@command(
    "task [WHO …] ABILITY [MODIFIERS] [=DIE] [secret]",
    "Roll a task. 17x4 is a bare Score and BEF, and no:NAME switches a modifier off.",
    "task 17x4 -2 -2 +1 +2 +1",
    "task ines search hard -1dark =37",
    "task ines stealth time=10m as=approach",
    keys=(TASK_KEY, Key("b", "build on", line="build ")),
    found_by="check test skill ability percentile d100",
    **_TASKS,
)
def task(play: Play, words: Words) -> None:
    expand_saved(play, words)
    if any(word.keyword == "vs" for word in words.left):
        return oppose(play, words)
    if words.phrases()[:1] != ["party"] and words.flag("party"):
        return party(play, words)
    if everyone := take_several_rollers(play.campaign, words):
        if alone := words.take(lambda word: {word.keyword, word.key} & {"push", "as"}):
            raise Refusal(f"{quote(alone[0].typed)} is for one roller at a time.")
        return play.do(RollParty(take_attempts(play, words, everyone)))
    return play.do(revise_task(play, words, RollTask(take_roller(play, words))))


@revises(RollTask, "task")
def revise_task(play: Play, words: Words, action: RollTask) -> RollTask:
    play.type_die(words.die())
    name, pushing = words.option("as"), Words(words.take(lambda w: "push" in (w.keyword, w.key)))
    attempt = revise_attempt(play.campaign, words, action.attempt)
    push = take_push(play.campaign, pushing, attempt.who, action.push)
    pushing.finish("Only today's edition can push.")
    words.finish()
    return replace(
        action,
        attempt=attempt,
        push=push,
        result_name=clean_name(name) if name else action.result_name,
        dice=action.dice.handed_over({action.attempt.who: attempt.who}, ("main", "toughness")),
    )


@command(
    "party ABILITY [MODIFIERS] [=DIE …] [secret]",
    "Roll for every PC who is present. Typed dice go in the roster's order.",
    "party search -1 secret",
    "party stealth =12 =40",
    found_by="group everyone",
    **{**_TASKS, "options": (*TASK_OPTIONS, "ability"), "dice": {}},
)
def party(play: Play, words: Words) -> None:
    if any(word.keyword == "vs" for word in words.left):
        words.left.insert(0, Word("word", "party", "party"))
        return oppose(play, words)
    return play.do(RollParty(take_attempts(play, words, need_party(play.campaign))))


@revises(RollParty, "party")
def revise_party(play: Play, words: Words, action: RollParty) -> RollParty:
    campaign, attempts = play.campaign, list(action.attempts)
    words.numbers_as_dice(after_a_die=True)
    play.typed["main"] = dice = words.dice()
    if len(dice) > len(action.attempts) or (
        action.dice.faces and 0 < len(dice) < len(action.attempts)
    ):
        names = (
            campaign.characters[a.who].name for a in action.attempts if a.who in campaign.characters
        )
        raise Refusal(f"Whose die? Add who= with {listing(names, 'or')}, or give one for each.")
    for nth in range(len(attempts)) if play.picked is None else [play.picked]:
        own = words.copy()
        attempts[nth] = revise_attempt(campaign, own, attempts[nth])
        own.finish()
    words.left = []
    return replace(action, attempts=tuple(attempts))


def _odds_line(desk: Desk, text: str) -> str:
    name = text.strip().partition(" ")[0].lower()
    first = commands_for(desk.campaign.rules).get(ALSO_KNOWN_AS.get(name, name))
    if first and (first.previews or first.foresees) and first.name != "odds":
        return text
    return f"{'oppose' if 'vs' in split_purpose(text)[0].lower().split() else 'task'} {text}"


def _foresee_odds(desk: Desk, text: str) -> Outlook | None:
    return desk.preview(_odds_line(desk, text))


@command(
    "odds TASK",
    "Show the odds of a task, or of any line that rolls, and roll nothing.",
    scope="desk",
    syntax="text",
    foresees=_foresee_odds,
    found_by="chance probability",
)
def odds(desk: Desk, words: Words) -> Reply:
    desk.store.refresh()
    outlook = _foresee_odds(desk, words.raw)
    if outlook is None:
        raise Refusal("That line would roll nothing, so it has no odds.")
    return odds_reply(desk.campaign, outlook)


@command(
    "save NAME TASK",
    "Keep a task under a name. `task NAME` rolls it, with any more words. Alone, it lists them.",
    scope="desk",
    syntax="text",
    found_by="macro preset favourite",
)
def save(desk: Desk, words: Words) -> Reply:
    return desk.act(lambda play: _save(desk, play, words.raw))


def _save(desk: Desk, play: Play, line: str) -> None:
    campaign, task_command = play.campaign, commands_for(play.campaign.rules)["task"]
    text, play.purpose = take_purpose(line, task_command.options)
    plain = Words(plain_words(text))
    cast = commands_for(campaign.rules).get("cast")
    if cast and [word.keyword for word in plain.left[1:2]] == ["cast"]:
        typed = cast.parse(text)
        name, _ = typed.word(), typed.word()
        return save_casting(play, name, typed)
    typed = task_command.parse(text)
    if not typed:
        saved = [f"{each.name}: {each.words}" for each in campaign.all(SavedTask).values()]
        return play.say(*saved or ["No tasks are saved yet."])
    name = clean_name(typed.word())
    if fold(name) in campaign.roster.ids:
        raise Refusal(f"{quote(name)} is a character's name. Pick another for the task.")
    typed.take(lambda word: word.kind == "die")
    expand_saved(play, typed)
    trial = desk.new_play(previewing=True)
    outlook = desk.foresee(trial, lambda trial: perform(trial, task_command, str(typed)))
    who = outlook.task.who if outlook and outlook.task else 0
    # The roller is kept by id, to outlast a change of name.
    rest = typed.copy()
    named = who and campaign.roster.matching(rest.left[0].text) and take_character(campaign, rest)
    if named and named.id == who and rest and rest.left[0].kind == "word":
        typed = rest
    else:
        who = 0
    old, kept = saved_task(campaign, name), f"{typed} for {play.purpose}" if play.purpose else typed
    return play.do(SaveTask(name, str(kept), who, old.id if old else 0))


@command("forget NAME", "Drop a saved task, or anything else that is kept under a name.")
def forget(play: Play, words: Words) -> None:
    names = [each.name for each in play.campaign.all(SavedTask).values()]
    names += [each.name for each in play.campaign.all(NamedResult).values()]
    names += remembered(play.campaign)
    play.do(Forget(choose(words.rest(), names, "saved task or other kept thing")))


@command(
    "name NAME [SKILL]",
    "Make an NPC of the last bare Score in the log, or of the one under the Log tab's cursor.",
    "task 14x4",
    'name "Night Porter" search',
    keys=(Key("n", "name a bare score", "log", "{entry}"),),
    needs=Feature.QUALITY,
)
def name_bare_score(play: Play, words: Words) -> None:
    campaign = play.campaign
    entry, name = (
        _bare_roll(campaign, words.number("entry", 1, 10**11)),
        free_name(campaign, words.word()),
    )
    ability = take_ability(campaign, campaign.blank(0, name), words) or capital(words.rest())
    play.do(NameRoller(entry, name, clean_name(ability or "Knack")))


def _bare_roll(campaign: Campaign, wanted: int | None) -> int:
    for entry in reversed(list(campaign.all(Entry).values())):
        roll = entry.roll
        bare = isinstance(roll, Roll) and not roll.task.who and not roll.task.ability
        if bare and wanted in (None, entry.id):
            return entry.id
    raise Refusal("The recent log has no bare Score, such as 17x4, to name there.")


@command("qr [=D10]", "Roll a random QR.", "qr", "qr =4", **_ROLLS)
def random_qr(play: Play, words: Words) -> None:
    play.do(revise_quality(play, words, RollQuality()))


@revises(RollQuality, "qr")
def revise_quality(play: Play, words: Words, action: RollQuality) -> RollQuality:
    play.type_die(words.die(10))
    return action
