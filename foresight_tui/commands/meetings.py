"""Meeting an NPC: reading them, the secret Charisma roll, and asking a favour."""

from fractions import Fraction
from typing import Any

from msgspec.structs import replace

from foresight_tui.campaign import meeting as reading
from foresight_tui.campaign.abilities import ORDINARY_PERSON, ability_of, task_for
from foresight_tui.campaign.character import Character
from foresight_tui.campaign.scene import Meeting
from foresight_tui.campaign.values import yes
from foresight_tui.commands.core.composing import TASK_OPTIONS, dress
from foresight_tui.commands.core.naming import newcomer, take_character
from foresight_tui.commands.core.play import Outlook, Play
from foresight_tui.commands.core.registry import Key, command
from foresight_tui.commands.core.rollers import (
    ability_names,
    take_ability,
    take_bare,
    with_bare_score,
)
from foresight_tui.commands.core.rolling import outlook_of, report, roll_data, throw
from foresight_tui.commands.core.words import Word, Words, spelled
from foresight_tui.commands.opposing import contest, opposed_outlook
from foresight_tui.errors import Refusal
from foresight_tui.rules.contest import Winner
from foresight_tui.rules.foresight import interaction
from foresight_tui.rules.foresight.interaction import DEMEANOURS
from foresight_tui.rules.foresight.task import Task, chances_of
from foresight_tui.rules.ruleset import Feature
from foresight_tui.text import capital, fold, percent

_KEYWORDS = (*DEMEANOURS, "attraction", "again")
_ANSWERS = {"first": "agrees", "second": "will not do it", "tie": "wavers"}
_STEP: dict[str, Any] = {
    "needs": Feature.QUALITY,
    "shows": "interaction",
    "syntax": "roll",
    "options": TASK_OPTIONS,
    "previews": True,
    "amends": True,
}


def _meeting(play: Play, words: Words) -> Meeting:
    """The one in play, unless the line starts with an NPC's name."""
    typed = words.phrases()[:1]
    abilities = map(fold, ability_names(play, ORDINARY_PERSON))
    if typed and play.roster.matching(typed[0]) and fold(typed[0]) not in abilities:
        return _open(play, words, rolling=False)[0]
    if meeting := reading.in_play(play):
        return meeting
    raise Refusal("Nobody is being met. Name an NPC first.")


def _open(play: Play, words: Words, rolling: bool) -> tuple[Meeting, Task | None]:
    """The meeting that the line names, and any bare Score on it. Two who have met carry on."""
    demeanour, attraction = words.flag(*DEMEANOURS), words.flag("attraction")
    npc, speaker = _take_pair(play, words)
    bare, current = take_bare(words) if rolling else None, reading.in_play(play)
    if current and not (npc or speaker or bare):
        meeting = current
    elif npc or speaker or bare or demeanour:
        if current and not npc and not bare:
            npc = play.characters.get(current.npc)
        meeting = _between(play, npc, speaker or (None if bare else _spokesperson(play, npc)))
    else:
        raise Refusal("Meet whom? For example: meet voss amy, or meet unfriendly 16x5")
    npc = play.characters.get(meeting.npc)
    if npc and demeanour:
        play.change(npc, demeanour=demeanour)
    if meeting.charisma is None:
        demeanour = demeanour or (npc.demeanour if npc else "")
    if demeanour and demeanour != meeting.demeanour:
        meeting = _read_table(play, play.change(meeting, demeanour=demeanour))
    play.change(play.scene, meeting=meeting.id)
    return play.change(meeting, attraction=meeting.attraction or bool(attraction)), bare


def _as_one_name(play: Play, words: Words) -> Words:
    """Capitals hold a new name together, as in Madame Liu, until someone known comes up."""
    name = [words.left[0]]
    for word in words.left[1:4]:
        if not word.keyword or not word.text.istitle() or play.roster.matching(word.text):
            break
        name.append(word)
    if len(name) > 1:
        text = " ".join(word.text for word in name)
        words.left[: len(name)] = [Word("word", text, spelled(text))]
    return words


def _take_pair(play: Play, words: Words) -> tuple[Character | None, Character | None]:
    """The NPC and the spokesperson, in either order. A name that nobody has makes an NPC."""
    first = take_character(play, words)
    if not first and words.phrases() and not _is_about_the_roll(play, words):
        first = newcomer(play, _as_one_name(play, words))
    second = None if _is_about_the_roll(play, words) else take_character(play, words)
    if first and first is second:
        raise Refusal(f"A meeting takes two, and that is {first.name} twice.")
    if first and first.kind == "pc" and not (second and second.kind == "pc"):
        return second, first
    return first, second


def _spokesperson(play: Play, npc: Character | None) -> Character | None:
    """Whoever last spoke to this NPC, or else the party's best."""
    known = [m.speaker for m in play.all(Meeting).values() if npc and m.npc == npc.id]
    if known:
        return play.characters.get(known[-1])
    first_time = Meeting(0, npc.id, demeanour=npc.demeanour) if npc else Meeting(0)
    return next((pc for pc, _ in reading.spokespeople(play, first_time)), None)


def _read_table(play: Play, meeting: Meeting) -> Meeting:
    if meeting.charisma is None:
        return meeting
    reaction = interaction.reaction_to(meeting.demeanour, meeting.charisma.quality)
    return play.change(meeting, reaction=reaction, favour=reaction == "S")


def _is_about_the_roll(play: Play, words: Words) -> bool:
    typed = words.left[0].keyword if words else ""
    steps = (
        *play.edition.difficulties,
        *play.edition.approaches,
        *play.book.skills,
        "hard",
        "secret",
    )
    return bool(take_bare(words.copy())) or any(typed == name.lower().split()[0] for name in steps)


def _between(play: Play, npc: Character | None, speaker: Character | None) -> Meeting:
    ids = (npc.id if npc else 0, speaker.id if speaker else 0)
    for meeting in list(play.all(Meeting).values()):
        if npc and (meeting.npc, meeting.speaker) == ids:
            return meeting
        if not meeting.npc and not npc:
            play.drop(meeting)  # a stranger is not remembered
    meeting = Meeting(play.new_id(), npc=ids[0], speaker=ids[1])
    meeting = replace(meeting, npc_name=npc.name) if npc else meeting
    return play.put(replace(meeting, speaker_name=speaker.name) if speaker else meeting)


def _step_task(
    play: Play, meeting: Meeting, words: Words, usual: Task, bare: Task | None = None
) -> Task:
    """The step's own task, or the same with another ability or a bare Score, and its modifiers."""
    speaker, task = reading.speaker_of(play, meeting), usual
    is_difficulty = words and words.left[0].keyword in ("hard", "easy")
    if bare := bare or take_bare(words):
        task = replace(with_bare_score(usual, bare), ability="")
    elif not is_difficulty and (ability := take_ability(play, speaker, words)):
        of_the_step = usual.modifiers[len(task_for(play, speaker, usual.ability).modifiers) :]
        task = task_for(play, speaker, ability).plus(*of_the_step)
        task = replace(task, needs=usual.needs, secret=usual.secret)
    return dress(play, task, words)


def _tell(play: Play, meeting: Meeting, text: str) -> None:
    play.change(meeting, told=(*play.all(Meeting)[meeting.id].told[-9:], text))
    npc = reading.npc_of(play, meeting)
    play.log(text, text, [npc, reading.speaker_of(play, meeting)], quiet=True, kind="tell")
    play.say(f"Tell the players: {text}")


@command(
    "approach NPC [SPOKESPERSON] [DEMEANOUR] [attraction]",
    "Open a meeting or come back to one, with no roll. The party's best speaks unless you say.",
    "approach harbourmaster ines unfriendly",
    needs=Feature.QUALITY,
    keys=(Key("a", "approach", "interaction"),),
    keywords=_KEYWORDS,
    shows="interaction",
)
def approach(play: Play, words: Words) -> None:
    meeting, _ = _open(play, words, rolling=False)
    play.say(reading.truth(play, meeting))


@command(
    "meet [NPC] [SPOKESPERSON | 16x5] [DEMEANOUR] [attraction] [MODIFIERS] [=DIE] [again]",
    "Roll Charisma in secret, and read the table. It is rolled once for each pair, unless `again`.",
    "meet unfriendly 16x5 =40",
    "meet harbourmaster ines",
    keys=(Key("c", "charisma", "interaction", "{pair} "),),
    keywords=_KEYWORDS,
    **_STEP,
)
def meet(play: Play, words: Words) -> None:
    again, die = words.flag("again"), words.die()
    meeting, bare = _open(play, words, rolling=True)
    if meeting.charisma and not again:
        words.left = []
        play.say("They have met, so nothing is rolled. Add `again` to start afresh.")
    else:
        task = _step_task(play, meeting, words, reading.charisma_task(play, meeting), bare)
        task = replace(task, secret=True)
        play.foresee(lambda: outlook_of(play, task, _cells(play, meeting, task)))
        roll = throw(play, task, typed=die)
        fresh = {"second_read": None, "persuasion": None, "complies": None, "feigning": False}
        meeting = _read_table(play, play.change(meeting, charisma=roll, **fresh))
        what = f"meets {reading.npc_of(play, meeting).name} ({meeting.demeanour})"
        result = f"gives {reading.reaction_text(meeting.reaction or 0)}"
        report(play, roll, what, result, main=True)
    assert meeting.charisma
    play.say(reading.truth(play, meeting))
    play.data.update(roll_data(meeting.charisma, play.edition), result=meeting.reaction)


def _cells(play: Play, meeting: Meeting, task: Task) -> str:
    chances: dict[str, Fraction] = {}
    for quality, chance in chances_of(task, play.edition).items():
        cell = reading.reaction_text(interaction.reaction_to(meeting.demeanour, quality))
        chances[cell] = chances.get(cell, Fraction(0)) + chance
    return f"{capital(meeting.demeanour)}: " + "   ".join(
        f"{cell} {percent(c)}" for cell, c in chances.items()
    )


@command(
    "read [NPC [WHO]] [ABILITY] [MODIFIERS] [=DIE] [again]",
    "Read the NPC: the demeanour before the Charisma roll, and the result after it.",
    keys=(Key("r", "read", "interaction", "{pair} "),),
    keywords=("again",),
    **_STEP,
)
def read(play: Play, words: Words) -> None:
    meeting, again, die = _meeting(play, words), words.flag("again"), words.die()
    field = "first_read" if meeting.charisma is None else "second_read"
    if getattr(meeting, field) and not again:
        words.left = []
        return play.say(
            "That read is already made. Add `again` for another.", reading.impression(play, meeting)
        )
    task = _step_task(play, meeting, words, reading.read_task(play, meeting))
    play.foresee(lambda: outlook_of(play, task))
    roll = throw(play, replace(task, secret=True), typed=die)
    meeting = play.change(meeting, **{field: roll})
    report(play, roll, f"reads {reading.npc_of(play, meeting).name}", main=True)
    return _tell(play, meeting, reading.impression(play, meeting))


@command(
    "persuade [NPC [WHO]] [ABILITY] [MODIFIERS] [=DIE] [resist=DIE] [opposed] [again]",
    "Ask a favour: Confidence against the NPC's Empathy, or with `opposed`, against their resolve.",
    keys=(Key("p", "persuade", "interaction", "{pair} "),),
    keywords=("opposed", "again"),
    dice={"resist": 100},
    **_STEP,
)
def persuade(play: Play, words: Words) -> None:
    opposed, again = words.flag("opposed"), words.flag("again")
    meeting, die = _meeting(play, words), words.die()
    npc, usual = reading.npc_of(play, meeting), reading.confidence_task(play, meeting)
    if opposed:
        usual = _best_of(play, reading.speaker_of(play, meeting), "Charm", "Confidence")
    task = _step_task(play, meeting, words, usual.plus(reading.reaction_modifier(meeting)))
    # The Charisma roll is secret, and these numbers would give it away.
    task = replace(task, veiled=True)
    if meeting.complies is not None and not (again or meeting.favour):
        play.data["complies"] = meeting.complies
        return play.say(reading.truth(play, meeting), "Add `again` to ask once more.")
    if meeting.favour:
        play.log(f"{npc.name} owes a favour, and does it.")
        winner: Winner = "first"
    elif opposed:
        winner = _argue(play, meeting, task, die)
    elif meeting.reaction == "H":
        play.log(f"{npc.name} will do nothing. Add `opposed` to roll all the same.")
        winner = "second"
    else:
        winner = "first" if _talk_round(play, meeting, task, die) else "second"
    # A tie settles nothing, so the question can be put again.
    play.change(meeting, complies=None if winner == "tie" else winner == "first", favour=False)
    play.data["complies"] = winner == "first"
    lies = meeting.feigning and meeting.reaction == "H"
    return _tell(
        play, meeting, f"{capital(npc.public_name)} {_ANSWERS['first' if lies else winner]}."
    )


def _argue(play: Play, meeting: Meeting, task: Task, die: int | None) -> Winner:
    npc = reading.npc_of(play, meeting)
    task = replace(task, secret=True)
    resolve = replace(_best_of(play, npc, "WP", "Confidence"), secret=True)
    play.foresee(lambda: opposed_outlook(play, task, resolve))
    roll = throw(play, task, typed=die)
    play.change(meeting, persuasion=roll)
    report(play, roll, f"persuades {npc.name}", main=True)
    play.dice.typed["second"] = play.dice.typed.pop("resist", [])
    return contest(play, roll, resolve, None)[1]


def _best_of(play: Play, character: Character, *names: str) -> Task:
    abilities = [ability_of(play, character, name) for name in names]
    return task_for(play, character, max(abilities, key=lambda each: each.score * each.bef).name)


def _talk_round(play: Play, meeting: Meeting, task: Task, die: int | None) -> bool:
    empathy = reading.resistance_task(play, meeting)

    def outlook() -> Outlook:
        chance = percent(interaction.persuasion_chance(task, empathy, play.edition))
        line = f"Gets the favour {chance}, past {empathy.ability} {empathy.score}"
        return outlook_of(play, task, line)

    play.foresee(outlook)
    roll = throw(play, task, typed=die)
    play.change(meeting, persuasion=roll)
    # Whether any die was thrown would itself tell the players that the result was a number.
    report(play, roll, f"persuades {reading.npc_of(play, meeting).name}", main=True, public="")
    if not roll.success:
        return False
    answer = throw(play, interaction.resistance(empathy, roll.quality), "resist")
    report(play, answer, "resists", "sees through it" if answer.success else "is won over")
    return not answer.success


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
    demeanour = Words(words.take(lambda word: word.keyword in DEMEANOURS))
    _meeting(play, words)
    meeting = play.change(_open(play, demeanour, rolling=False)[0], **marks)
    play.log(reading.truth(play, meeting))
