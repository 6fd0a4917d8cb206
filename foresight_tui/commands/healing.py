"""First aid, and the GM's own treatment."""

from msgspec.structs import replace

from foresight_tui.campaign.character import Character
from foresight_tui.campaign.state import Campaign
from foresight_tui.campaign.values import whole
from foresight_tui.commands.parsing.attempts import take_ability, take_bare
from foresight_tui.commands.parsing.names import (
    named_character,
    need_character,
    need_ids,
    take_character,
)
from foresight_tui.commands.parsing.terms import (
    TASK_KEYWORDS,
    TASK_OPTIONS,
    offered,
    take_terms,
)
from foresight_tui.commands.play import Play
from foresight_tui.commands.registry import Key, command, revises
from foresight_tui.commands.words import Words
from foresight_tui.errors import Refusal
from foresight_tui.game.first_aid import Aid, best_medic, needs_aid
from foresight_tui.game.healing import Treat
from foresight_tui.rules.ruleset import Feature
from foresight_tui.text import matching


@command(
    "aid [WHO vs] PATIENT [ABILITY] [MODIFIERS] [=DIE]",
    "Roll first aid, to leave a patient stable and perhaps heal a level. With no medic named, it "
    "is the party's best.",
    "set teo wounds=5",
    "aid noor vs teo +1 =20",
    needs=Feature.QUALITY,
    keys=tuple(Key("H", "first aid", tab, "{who} ") for tab in ("characters", "combat")),
    syntax="roll",
    options=(*TASK_OPTIONS, "who", "target"),
    keywords=(*TASK_KEYWORDS, "vs"),
    previews=True,
    found_by="first aid heal medic bandage doctor bleeding stabilise",
)
def aid(play: Play, words: Words) -> None:
    campaign = play.campaign
    later = words.take(lambda word: word.kind != "word" or word.keyword in TASK_KEYWORDS)
    versus, after = words.cut("vs")
    bare, medic, ability = take_bare(words), None, ""
    if versus:
        medic = need_character(campaign, words) if words else None
        ability = take_ability(campaign, medic, words) if medic else ""
        bare = take_bare(words) or bare
        patient = need_character(campaign, after, play.selected)
    else:
        patient = need_character(campaign, words, play.selected)
        if second := take_character(campaign, words):
            medic, patient = patient, second
    _check_patient(campaign, patient)
    if not medic and not bare and not (medic := best_medic(campaign, patient)):
        raise Refusal("Nobody in the party is fit to give it. Name someone: aid doc vs amy")
    words.left += [*after.left, *later]
    action = Aid(medic.id if medic else 0, patient.id, bare=bare)
    play.do(revise_aid(play, words, replace(action, ability=ability or action.ability)))


def _check_patient(campaign: Campaign, patient: Character) -> None:
    if needs_aid(campaign, patient):
        return
    if not patient.wounds:
        raise Refusal(f"{patient.name} has no wound that you know of.")
    if patient.machine:
        raise Refusal(f"{patient.name} is a machine. `begin obvious WHO vs NAME` repairs one.")
    raise Refusal(f"{patient.name} is dead. Only `treat` or `set` can change that.")


@revises(Aid, "aid")
def revise_aid(play: Play, words: Words, action: Aid) -> Aid:
    campaign = play.campaign
    play.type_die(words.die())
    if name := words.option("who"):
        heir = named_character(campaign, name)
        dice = action.dice.handed_over({action.medic: heir.id}, ("main",))
        action = replace(action, medic=heir.id, dice=dice)
    if name := words.option("target"):
        _check_patient(campaign, patient := named_character(campaign, name))
        action = replace(action, patient=patient.id)
    medic, typed = campaign.characters.get(action.medic), next(iter(words.phrases()), "")
    if medic and typed and not matching(typed, (*offered(campaign, medic), *TASK_KEYWORDS)):
        action = replace(action, ability=take_ability(campaign, medic, words) or action.ability)
    bare = take_bare(words) or action.bare
    return replace(action, bare=bare, terms=take_terms(campaign, words, action.medic, action.terms))


@command(
    "treat WHO [LEVELS] [worst]",
    "Take wound levels off with no roll, or with `worst`, the convalescence penalty. "
    "`aid` rolls for it, and longer care is: begin obvious WHO vs PATIENT.",
    "treat teo",
    needs=Feature.QUALITY,
    keywords=("worst",),
    found_by="cure potion",
)
def treat(play: Play, words: Words) -> None:
    worst = play.campaign.offers(Feature.EXHAUSTION) and bool(words.flag("worst"))
    typed = words.one(lambda word: word.keyword.isdigit(), "the number of levels")
    levels = whole("Levels", typed or "1", 1)
    play.do(Treat(need_ids(play, words), levels, worst))
