"""From the words after `begin` to a procedure that is ready for its first stage."""

from foresight_tui.campaign.character import Character
from foresight_tui.campaign.job import Job
from foresight_tui.campaign.state import Campaign
from foresight_tui.campaign.values import one_of, whole
from foresight_tui.commands.parsing.attempts import take_bare
from foresight_tui.commands.parsing.names import free_title, need_characters, take_character
from foresight_tui.commands.play import Play
from foresight_tui.commands.words import Words
from foresight_tui.errors import Refusal
from foresight_tui.rules.foresight.wounds import CRITICAL
from foresight_tui.rules.procedures.catalogue import Catalogue
from foresight_tui.rules.procedures.format import Procedure
from foresight_tui.rules.procedures.interpreter import plan_of
from foresight_tui.text import choose, clean_name, fold, matching

MOST_OPPONENTS = 20


def available(campaign: Campaign, catalogue: Catalogue) -> dict[str, Procedure]:
    shown = campaign.scene.house.seduction
    return {key: each for key, each in catalogue.procedures.items() if shown or not each.adult}


def take_job(play: Play, words: Words) -> Job:
    campaign, catalogue = play.campaign, play.catalogue()
    key = _procedure_key(play, words.word())
    procedure, secret = catalogue.procedures[key], bool(words.flag("secret"))
    taken = {fold(job.name) for job in campaign.all(Job).values() if not job.over}
    title = free_title(clean_name(words.option("name") or procedure.title), taken)
    values = _take_settings(catalogue, key, words)
    versus, others = words.cut("vs")
    bare = take_bare(words)
    roller = (
        None if bare else take_character(campaign, words) or campaign.characters.get(play.selected)
    )
    opponents = need_characters(campaign, others) if versus else []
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
    return Job(
        0,
        title,
        plan,
        who=roller.id if roller else 0,
        who_name=roller.name if roller else "Someone",
        opponents=tuple(each.id for each in opponents),
        secret=secret,
        bare=bare,
    )


def _procedure_key(play: Play, typed: str) -> str:
    """By its key, or else by its title."""
    catalogue = play.catalogue()
    procedures = available(play.campaign, catalogue)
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
