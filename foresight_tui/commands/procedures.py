"""Starting, stepping, parking and dropping staged procedures."""

from typing import Any

from msgspec.structs import replace

from foresight_tui.campaign.job import Job
from foresight_tui.campaign.state import Campaign
from foresight_tui.commands.parsing.attempts import take_ability, take_bare
from foresight_tui.commands.parsing.names import take_character, take_name
from foresight_tui.commands.parsing.procedures import available, take_job
from foresight_tui.commands.parsing.terms import TASK_KEYWORDS, TASK_OPTIONS, offered, take_terms
from foresight_tui.commands.play import Play
from foresight_tui.commands.registry import Key, command, revises
from foresight_tui.commands.words import Words
from foresight_tui.errors import Refusal
from foresight_tui.game.procedures.odds import in_play, roller_of
from foresight_tui.game.procedures.stages import Begin, GiveUp, Prospects, RollStage, Skip, TakeUp
from foresight_tui.rules.ruleset import Feature
from foresight_tui.text import choose, listing

_UNDER_WAY: dict[str, Any] = {"needs": Feature.QUALITY, "shows": "procedures"}


def no_job(campaign: Campaign) -> str:
    return "" if campaign.all(Job) else "No procedure is under way. `begin NAME` starts one."


def _job(play: Play, words: Words) -> Job:
    """The one in hand, unless job= takes up another."""
    jobs = {job.name: job for job in play.campaign.all(Job).values()}
    if title := words.option("job"):
        play.do(TakeUp(jobs[choose(title, jobs, "procedure under way")].id))
    if job := in_play(play.campaign):
        return job
    raise Refusal(f"No procedure is in hand. `unpark` takes up {listing(jobs, 'or')}.")


@command(
    "begin PROCEDURE [WHO] [vs WHO …] [SETTING=VALUE …] [name=TITLE] [secret]",
    "Start a staged procedure, parking any other. Alone, it lists them.",
    "begin hack ines security=20 tl=+1",
    "begin diagnostic teo size=large condition=3 item=truck",
    keys=(Key("a", "begin", "procedures", "{procedure} "),),
    keywords=("vs", "secret"),
    found_by="hack repair research craft lockpick gamble seduce",
    **_UNDER_WAY,
)
def begin(play: Play, words: Words) -> None:
    catalogue = play.catalogue()
    if words:
        play.do(Begin(take_job(play, words)))
    else:
        play.reply.title = "Procedures"
        for key, procedure in available(play.campaign, catalogue).items():
            play.say(f"{key}: {procedure.title}. {procedure.about}".rstrip())
    play.say(*catalogue.problems)


def _take_stage(job: Job, words: Words) -> int:
    """The next stage, or with `again` or stage=N an earlier one."""
    stages, again = job.plan.procedure.stages, words.flag("again")
    if number := words.number("stage", 1, min(len(stages), job.stage + 1)):
        return number - 1
    if again and job.results:
        return min(job.stage, len(job.results) - 1)
    if job.over:
        raise Refusal(
            f"{job.name} is over. `step again` repeats its last stage, and `drop` clears it."
        )
    return job.stage


@command(
    "step [WHO] [ABILITY] [MODIFIERS] [=DIE] [counter=DIE] [again | stage=N]",
    "Roll the next stage of the procedure in hand, and the secret counter-roll.",
    keys=(Key("r", "roll stage", "procedures", "{job}"), Key("=", "die", "procedures", "{job}=")),
    unavailable=no_job,
    syntax="roll",
    options=(*TASK_OPTIONS, "stage", "job"),
    dice={"counter": 100},
    keywords=(*TASK_KEYWORDS, "again"),
    previews=True,
    **_UNDER_WAY,
)
def step(play: Play, words: Words) -> None:
    job = _job(play, words)
    repairs = job.plan.procedure.effect == "repair"
    conditions = play.catalogue().shared["condition"].options if repairs else {}
    is_next = not any(word.keyword == "again" or word.key == "stage" for word in words.left)
    action = RollStage(job.id, _take_stage(job, words), conditions=conditions, is_next=is_next)
    play.do(revise_stage(play, words, action))


@revises(RollStage, "step")
def revise_stage(play: Play, words: Words, action: RollStage) -> RollStage:
    """The stage's own roller and ability, unless the line names others."""
    campaign, job = play.campaign, play.game.get(Job, action.job)
    play.type_die(words.die())
    roller = campaign.characters.get(action.roller) or roller_of(campaign, job)
    if words and words.left[0].keyword not in (
        *offered(campaign, None),
        *TASK_KEYWORDS,
        "hard",
        "very",
    ):
        if named := take_character(campaign, words):
            dice = action.dice.handed_over({roller.id: named.id}, ("main",))
            roller, action = named, replace(action, roller=named.id, dice=dice)
        action = replace(action, ability=take_ability(campaign, roller, words) or action.ability)
    bare = take_bare(words) or action.bare
    return replace(action, bare=bare, terms=take_terms(campaign, words, roller.id, action.terms))


@command(
    "skip",
    "Pass over the next stage, as when an insider has supplied it.",
    keys=(Key("s", "skip", "procedures", "{job}", enter=True),),
    unavailable=no_job,
    **_UNDER_WAY,
)
def skip(play: Play, words: Words) -> None:
    job = _job(play, words)
    play.do(Skip(job.id, _take_stage(job, Words())))


@command(
    "park", "Put the procedure in hand aside, just as it stands.", unavailable=no_job, **_UNDER_WAY
)
def park(play: Play, words: Words) -> None:
    play.say(f"{_job(play, words).name} is parked. `unpark` takes it up again.")
    play.do(TakeUp(0))


def _named_job(play: Play, words: Words, usual: list[Job]) -> Job:
    jobs = {job.name: job for job in play.campaign.all(Job).values()}
    if any(word.key == "job" for word in words.left):
        return _job(play, words)
    if words:
        return jobs[
            take_name(words, list(jobs)) or choose(words.rest(), jobs, "procedure under way")
        ]
    if not jobs:
        raise Refusal(no_job(play.campaign))
    if len(usual := usual or list(jobs.values())) > 1:
        raise Refusal(f"Which one? There are {listing(jobs)}.")
    return usual[0]


@command("unpark [TITLE]", "Take up a parked procedure.", **_UNDER_WAY)
def unpark(play: Play, words: Words) -> None:
    campaign = play.campaign
    job = _named_job(
        play, words, [j for j in campaign.all(Job).values() if j.id != campaign.scene.job]
    )
    play.do(TakeUp(job.id))
    play.say(f"{job.name} is in hand.")
    play.report.word(Prospects(job))


@command(
    "drop [TITLE]",
    "Give up a procedure, or clear away a finished one.",
    keys=(Key("x", "drop", "procedures", "{job}", enter=True),),
    **_UNDER_WAY,
)
def drop(play: Play, words: Words) -> None:
    in_hand = in_play(play.campaign)
    play.do(GiveUp(_named_job(play, words, [in_hand] if in_hand else []).id))
