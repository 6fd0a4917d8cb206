"""From the words after `begin` to a procedure that is ready for its first stage."""

from msgspec.structs import replace

from foresight_tui.campaign.character import Character
from foresight_tui.campaign.scene import Job, Meeting, StageResult
from foresight_tui.campaign.state import Campaign
from foresight_tui.campaign.values import one_of, whole
from foresight_tui.commands.core.naming import free_title, need_characters, take_character
from foresight_tui.commands.core.play import Play
from foresight_tui.commands.core.rollers import take_bare
from foresight_tui.commands.core.words import Words
from foresight_tui.errors import Refusal
from foresight_tui.rules.foresight.wounds import CRITICAL
from foresight_tui.rules.procedures.catalogue import Catalogue
from foresight_tui.rules.procedures.format import Option, Procedure
from foresight_tui.rules.procedures.interpreter import Choice, Plan, plan_of
from foresight_tui.text import choose, clean_name, fold, matching

MOST_OPPONENTS = 20


def available(campaign: Campaign, catalogue: Catalogue) -> dict[str, Procedure]:
    shown = campaign.scene.house.seduction
    return {key: each for key, each in catalogue.procedures.items() if shown or not each.adult}


def take_job(play: Play, words: Words) -> Job:
    catalogue = play.catalogue()
    key = _procedure_key(play, words.word())
    procedure, secret = catalogue.procedures[key], bool(words.flag("secret"))
    taken = {fold(job.name) for job in play.all(Job).values()}
    title = free_title(clean_name(words.option("name") or procedure.title), taken)
    values = _take_settings(catalogue, key, words)
    versus, others = words.cut("vs")
    bare = take_bare(words)
    roller = None if bare else take_character(play, words) or play.characters.get(play.selected)
    opponents = need_characters(play, others) if versus else []
    others.finish()
    words.finish("After the procedure come who does it, `vs` and who it is done to, and settings.")
    if len(opponents) > MOST_OPPONENTS:
        raise Refusal(f"A procedure can have at most {MOST_OPPONENTS} opponents.")
    if procedure.patient and len(opponents) > 1:
        raise Refusal("Treat one patient at a time: begin it once for each.")
    if procedure.patient and opponents:
        values = {**_patient_settings(key, opponents[0]), **values}
    plan = plan_of(procedure, catalogue.settings[key], values)
    if not plan.procedure.stages:
        raise Refusal(f"With those settings, {procedure.title} has no stages.")
    job = Job(
        play.new_id(),
        title,
        plan,
        who=roller.id if roller else 0,
        who_name=roller.name if roller else "Someone",
        opponents=tuple(each.id for each in opponents),
        secret=secret,
        bare=(bare.score, bare.bef) if bare else None,
    )
    return _after_meeting(play, job) if procedure.follows_meeting else job


def _procedure_key(play: Play, typed: str) -> str:
    """By its key, or else by its title."""
    catalogue = play.catalogue()
    procedures = available(play, catalogue)
    titles = {each.title: key for key, each in procedures.items()}
    try:
        if not matching(typed, procedures) and matching(typed, titles):
            return titles[choose(typed, titles, "procedure")]
        return choose(typed, procedures, "procedure")
    except Refusal as refusal:
        # It may be the very one that did not load.
        raise Refusal(" ".join((str(refusal), *catalogue.problems[:1]))) from refusal


def _take_settings(catalogue: Catalogue, key: str, words: Words) -> dict[str, str | int]:
    settings = catalogue.settings[key]
    values: dict[str, str | int] = {}
    for word in words.take(lambda word: word.kind == "option"):
        if not settings:
            raise Refusal(f"{catalogue.procedures[key].title} has no settings.")
        setting = settings[name := choose(word.key, settings, "setting")]
        if setting.options:
            values[name] = one_of(name, word.text, list(setting.options))
        elif isinstance(setting.default, int):
            values[name] = whole(name, word.text, setting.least, setting.most)
        else:
            values[name] = clean_name(word.text)
    return values


def _patient_settings(key: str, patient: Character) -> dict[str, str | int]:
    if not patient.wounds:
        raise Refusal(f"{patient.name} has no wounds to mend.")
    values: dict[str, str | int] = {"condition": str(min(patient.wounds, CRITICAL))}
    if not patient.machine:
        field = "Standard Medical" if key == "diagnostic" else "Emergency Medical"
        values |= {"size": "average", "complexity": "intricate", "field": field}
    return values


def _after_meeting(play: Play, job: Job) -> Job:
    """An S result starts it further along, and the GM says what a number does."""
    met = [m for m in play.all(Meeting).values() if m.npc in job.opponents]
    own = next((m.reaction for m in met if m.speaker == job.who), None)
    use = job.plan.chosen("meeting")
    modifier = {"add": 1, "reverse": -1}.get(use, 0) * own if isinstance(own, int) else 0
    plan = Plan(job.plan.procedure, {**job.plan.choices, "meeting": Choice(use, Option(modifier))})
    skipped = 2 if own == "S" else 1 if any(m.reaction == "S" for m in met) else 0
    real = [n for n, stage in enumerate(plan.procedure.stages) if not stage.aside][:-1]
    first = real[:skipped][-1] + 1 if real[:skipped] else 0
    return replace(job, plan=plan, results=(StageResult(),) * first)
