"""Meeting an NPC: reading them, the secret Charisma roll, and asking a favour."""

from typing import Any

from msgspec.structs import replace

from foresight_tui.campaign.abilities import ORDINARY_PERSON
from foresight_tui.campaign.character import Character
from foresight_tui.campaign.meeting import Meeting
from foresight_tui.campaign.state import Campaign
from foresight_tui.campaign.values import one_of, yes
from foresight_tui.commands.parsing.attempts import ability_names, take_ability, take_bare
from foresight_tui.commands.parsing.names import take_character
from foresight_tui.commands.parsing.newcomers import newcomer
from foresight_tui.commands.parsing.terms import TASK_OPTIONS, take_terms
from foresight_tui.commands.play import Play
from foresight_tui.commands.registry import Key, command, revises
from foresight_tui.commands.words import Word, Words, spelled
from foresight_tui.errors import Refusal
from foresight_tui.game.meetings.odds import in_play, speaker_of, spokespeople
from foresight_tui.game.meetings.opening import Approach, SetAttitude
from foresight_tui.game.meetings.steps import Meet, MeetingStep, Persuade, Read
from foresight_tui.rules.foresight.interaction import DEMEANOURS, Demeanour
from foresight_tui.rules.ruleset import Feature
from foresight_tui.text import fold
from foresight_tui.wording.meetings import known_as, truth
from foresight_tui.wording.phrases import impression
from foresight_tui.wording.rolls import roll_data

_KEYWORDS = (*DEMEANOURS, "attraction", "again")
_STEP: dict[str, Any] = {
    "needs": Feature.QUALITY,
    "shows": "interaction",
    "syntax": "roll",
    "options": TASK_OPTIONS,
    "previews": True,
}


def _take_demeanour(words: Words) -> Demeanour | None:
    return one_of("", typed, DEMEANOURS) if (typed := words.flag(*DEMEANOURS)) else None


def _in_play(campaign: Campaign) -> Meeting:
    if meeting := in_play(campaign):
        return meeting
    raise Refusal("Nobody is being met. Name an NPC first.")


def _meeting(play: Play, words: Words) -> Meeting:
    """The one in play, unless the line starts with an NPC's name."""
    campaign, typed = play.campaign, words.phrases()[:1]
    abilities = map(fold, ability_names(campaign, ORDINARY_PERSON))
    if typed and campaign.roster.matching(typed[0]) and fold(typed[0]) not in abilities:
        return _open(play, words)
    return _in_play(campaign)


def _open(play: Play, words: Words, rolling: bool = False) -> Meeting:
    """The meeting that the line names, in the mood that it gives."""
    campaign, demeanour, attraction = (
        play.campaign,
        _take_demeanour(words),
        words.flag("attraction"),
    )
    npc, speaker = _take_pair(play, words)
    bare, current = rolling and take_bare(words.copy()), in_play(campaign)
    if not current and not (npc or speaker or bare or demeanour):
        raise Refusal("Meet whom? For example: meet voss amy, or meet unfriendly 16x5")
    if not current or npc or speaker or bare:
        if current and not npc and not bare:
            npc = campaign.characters.get(current.npc)
        speaker = speaker or (None if bare else _spokesperson(campaign, npc))
        play.do(Approach(npc.id if npc else 0, speaker.id if speaker else 0))
    play.do(
        SetAttitude(campaign.scene.meeting, demeanour, {"attraction": True} if attraction else {})
    )
    return _in_play(campaign)


def _as_one_name(campaign: Campaign, words: Words) -> Words:
    """Capitals hold a new name together, as in Madame Liu, until someone known comes up."""
    name = [words.left[0]]
    for word in words.left[1:4]:
        if not word.keyword or not word.text.istitle() or campaign.roster.matching(word.text):
            break
        name.append(word)
    if len(name) > 1:
        text = " ".join(word.text for word in name)
        words.left[: len(name)] = [Word("word", text, spelled(text))]
    return words


def _take_pair(play: Play, words: Words) -> tuple[Character | None, Character | None]:
    """The NPC and the spokesperson, in either order. A name that nobody has makes an NPC."""
    campaign = play.campaign
    first = take_character(campaign, words)
    if not first and words.phrases() and not _is_about_the_roll(campaign, words):
        first = newcomer(play, _as_one_name(campaign, words))
    second = None if _is_about_the_roll(campaign, words) else take_character(campaign, words)
    if first and first is second:
        raise Refusal(f"A meeting takes two, and that is {first.name} twice.")
    if first and first.kind == "pc" and not (second and second.kind == "pc"):
        return second, first
    return first, second


def _spokesperson(campaign: Campaign, npc: Character | None) -> Character | None:
    """Whoever last spoke to this NPC, or else the party's best."""
    if known := [m.speaker for m in campaign.all(Meeting).values() if npc and m.npc == npc.id]:
        return campaign.characters.get(known[-1])
    first_time = Meeting(0, npc.id, demeanour=npc.demeanour) if npc else Meeting(0)
    return next((pc for pc, _ in spokespeople(campaign, first_time)), None)


def _is_about_the_roll(campaign: Campaign, words: Words) -> bool:
    typed, edition = words.left[0].keyword if words else "", campaign.edition
    steps = (*edition.difficulties, *edition.approaches, *campaign.book.skills, "hard", "secret")
    return bool(take_bare(words.copy())) or any(typed == name.lower().split()[0] for name in steps)


@revises(Read, "read")
def revise_step[S: MeetingStep](play: Play, words: Words, step: S) -> S:
    """It may take another ability or a bare Score, and modifiers."""
    campaign = play.campaign
    speaker = speaker_of(campaign, play.game.get(Meeting, step.meeting))
    play.type_die(words.die())
    is_difficulty = words and words.left[0].keyword in ("hard", "easy")
    if bare := take_bare(words):
        step = replace(step, bare=bare)
    elif not is_difficulty and (ability := take_ability(campaign, speaker, words)):
        step = replace(step, ability=ability, bare=None)
    return replace(step, terms=take_terms(campaign, words, speaker.id, step.terms))


@command(
    "approach NPC [SPOKESPERSON] [DEMEANOUR] [attraction]",
    "Open a meeting or come back to one, with no roll. The party's best speaks unless you say.",
    "approach harbourmaster ines unfriendly",
    needs=Feature.QUALITY,
    keys=(Key("a", "approach", "interaction"),),
    keywords=_KEYWORDS,
    shows="interaction",
    found_by="talk social",
)
def approach(play: Play, words: Words) -> None:
    play.say(truth(play.campaign, _open(play, words)))


@command(
    "meet [NPC] [SPOKESPERSON | 16x5] [DEMEANOUR] [attraction] [MODIFIERS] [=DIE] [again]",
    "Roll Charisma in secret, and read the table. It is rolled once for each pair, unless `again`.",
    "meet unfriendly 16x5 =40",
    "meet harbourmaster ines",
    keys=(Key("c", "charisma", "interaction", "{pair} "),),
    keywords=_KEYWORDS,
    found_by="reaction impression",
    **_STEP,
)
def meet(play: Play, words: Words) -> None:
    again = words.flag("again")
    play.type_die(words.die())
    meeting = _open(play, words, rolling=True)
    if again or not meeting.charisma:
        return play.do(revise_meeting(play, words, Meet(meeting.id)))
    words.left = []
    play.data.update(roll_data(meeting.charisma, play.campaign.edition), result=meeting.reaction)
    advice = "They have met, so nothing is rolled. Add `again` to start afresh."
    return play.say(advice, truth(play.campaign, meeting))


@revises(Meet, "meet")
def revise_meeting(play: Play, words: Words, step: Meet) -> Meet:
    demeanour = _take_demeanour(words) or step.demeanour
    attraction = bool(words.flag("attraction")) or step.attraction
    return revise_step(play, words, replace(step, demeanour=demeanour, attraction=attraction))


@command(
    "read [NPC [WHO]] [ABILITY] [MODIFIERS] [=DIE] [again]",
    "Read the NPC: the demeanour before the Charisma roll, and the result after it.",
    keys=(Key("r", "read", "interaction", "{pair} "),),
    keywords=("again",),
    found_by="insight motive lie",
    **_STEP,
)
def read(play: Play, words: Words) -> None:
    meeting, again = _meeting(play, words), words.flag("again")
    if again or not (meeting.first_read if meeting.charisma is None else meeting.second_read):
        return play.do(revise_step(play, words, Read(meeting.id)))
    words.left = []
    seems = impression(known_as(play.campaign, meeting), meeting)
    return play.say("That read is already made. Add `again` for another.", seems)


@command(
    "persuade [NPC [WHO]] [ABILITY] [MODIFIERS] [=DIE] [resist=DIE] [opposed] [again]",
    "Ask a favour: Confidence against the NPC's Empathy, or with `opposed`, against their resolve.",
    keys=(Key("p", "persuade", "interaction", "{pair} "),),
    keywords=("opposed", "again"),
    dice={"resist": 100},
    found_by="convince bribe bluff intimidate",
    **_STEP,
)
def persuade(play: Play, words: Words) -> None:
    opposed, again = bool(words.flag("opposed")), words.flag("again")
    meeting = _meeting(play, words)
    step = revise_persuasion(play, words, Persuade(meeting.id, opposed=opposed))
    if meeting.complies is None or again or meeting.favour:
        return play.do(step)
    play.data["complies"] = meeting.complies
    return play.say(truth(play.campaign, meeting), "Add `again` to ask once more.")


@revises(Persuade, "persuade")
def revise_persuasion(play: Play, words: Words, step: Persuade) -> Persuade:
    return revise_step(
        play, words, replace(step, opposed=bool(words.flag("opposed")) or step.opposed)
    )


@command(
    "attitude [NPC [WHO]] [DEMEANOUR] [favour=yes|no] [feign=yes|no] [attraction=yes|no]",
    "Change what the NPC in this meeting feels, owes or pretends.",
    needs=Feature.QUALITY,
    keys=(Key("d", "attitude", "interaction", "{pair} "),),
    keywords=(*DEMEANOURS, "favour=", "feign=", "attraction="),
    shows="interaction",
)
def attitude(play: Play, words: Words) -> None:
    marks = {}
    for key, field in (("favour", "favour"), ("feign", "feigning"), ("attraction", "attraction")):
        if typed := words.option(key) or (words.flag(key) and "yes"):
            marks[field] = yes(key, typed)
    demeanour = _take_demeanour(words)
    play.do(SetAttitude(_meeting(play, words).id, demeanour, marks, logged=True))
