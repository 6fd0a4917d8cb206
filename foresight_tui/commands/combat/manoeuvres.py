"""The opposed rolls of chases and grapples. Whatever a line leaves out is as it was last time."""

from itertools import pairwise

from msgspec.structs import replace

from foresight_tui.campaign.abilities import ORDINARY_PERSON
from foresight_tui.campaign.chases import rivals_of, tracks_in_play, usual_habit, usual_rival
from foresight_tui.campaign.order import acting, combatant_of
from foresight_tui.campaign.state import Campaign
from foresight_tui.campaign.track import Track
from foresight_tui.commands.combat.chases import NO_TRACK, title_for
from foresight_tui.commands.parsing.attempts import (
    ability_names,
    revise_attempt,
    take_ability,
    take_bare,
)
from foresight_tui.commands.parsing.names import (
    longest_match,
    need_fighting,
    nobody_called,
    take_character,
)
from foresight_tui.commands.parsing.sides import take_group
from foresight_tui.commands.parsing.terms import TASK_KEYWORDS, TASK_OPTIONS, offered
from foresight_tui.commands.play import Play
from foresight_tui.commands.registry import Key, command, revises
from foresight_tui.commands.words import Words
from foresight_tui.errors import Refusal
from foresight_tui.game.combat.current.manoeuvre import Manoeuvre
from foresight_tui.game.combat.fights import Group, Prepare
from foresight_tui.game.combat.membership import Join
from foresight_tui.game.combat.turn_order import RollInitiative
from foresight_tui.game.tasks import Attempt
from foresight_tui.rules.foresight.current.tracks import (
    STAKES,
    USUAL_MANOEUVRE,
    WHOLE_TURN,
    outcome_of,
)
from foresight_tui.rules.ruleset import Feature
from foresight_tui.text import fold, matching

_CALLED = {
    **dict.fromkeys(("accelerate", "close", "closing", "pull", "away"), USUAL_MANOEUVRE),
    **dict.fromkeys(("quick", "turn"), "quick turn"),
    **dict.fromkeys(("double", "back"), "double back"),
    **dict.fromkeys(("flat", "out", "redline"), WHOLE_TURN),
    **dict.fromkeys(("raise", "stakes"), STAKES),
    **dict.fromkeys(("force", "forcing"), "force"),
}
_MOST_AT_STAKE = 15
_OPPOSED = {
    "needs": Feature.ROUNDS,
    "syntax": "roll",
    "options": (*TASK_OPTIONS, "stakes", "ability"),
    "previews": True,
    "shows": "combat",
}


def _no_track(campaign: Campaign) -> str:
    return "" if tracks_in_play(campaign) else NO_TRACK["chase"]


def _take_manoeuvre(words: Words) -> tuple[str, int | None]:
    """Its name and its stakes, from anywhere on the line."""
    articles = {
        id(a)
        for a, b in pairwise(words.left)
        if a.keyword == "the" and "stakes" in (b.keyword, b.key)
    }
    words.take(lambda word: id(word) in articles)
    stakes = words.number("stakes", -_MOST_AT_STAKE, _MOST_AT_STAKE)
    names = dict.fromkeys(_CALLED[w.keyword] for w in words.take(lambda w: w.keyword in _CALLED))
    if STAKES in names and stakes is None:
        raise Refusal("By how much? With stakes=2, both roll at −2.")
    if len(names) > 1:
        raise Refusal(f"That is more than one manoeuvre: {' and '.join(names)}.")
    return next(iter(names), ""), None if stakes is None else abs(stakes)


def _is_a_term(campaign: Campaign, words: Words, partly: bool = False) -> bool:
    """Whether the first word is an ability or a modifier, and so no name."""
    word = words.left[0].keyword
    terms = (*ability_names(campaign, ORDINARY_PERSON), *offered(campaign, None), *TASK_KEYWORDS)
    known = matching(word, terms) if partly else word in map(fold, terms)
    return bool(known or take_bare(words.copy()) or word.startswith("no:"))


def _take_who(campaign: Campaign, words: Words) -> int:
    early = words.take(lambda word: word.kind in ("die", "option") or word.keyword == "secret")
    exact = bool(words) and fold(words.left[0].text) in campaign.roster.ids
    named = exact or (bool(words.phrases()) and not _is_a_term(campaign, words))
    character = take_character(campaign, words) if named else None
    words.left += early
    return character.id if character else 0


def _refuse_stranger(campaign: Campaign, words: Words, usual: int) -> None:
    """Where no name was given, a word that is nothing else was meant for one."""
    if words.phrases() and not _is_a_term(campaign, words, partly=True):
        character, typed = campaign.characters[usual], words.left[0].text
        if not matching(typed, (*character.skills, *offered(campaign, character))):
            raise nobody_called(campaign, typed)


def _actor(play: Play) -> int:
    actor = acting(play.campaign) or play.campaign.characters.get(play.selected)
    if actor is None:
        raise Refusal("Who? It is nobody's turn, so start with a name.")
    return actor.id


def _usual_attempt(campaign: Campaign, track: Track | None, who: int) -> Attempt:
    habit = usual_habit(campaign, track, who)
    return Attempt(who, habit.ability, habit.bare)


def _revise_side(play: Play, words: Words, die: str, attempt: Attempt) -> Attempt:
    campaign = play.campaign
    play.type_die(words.die(), die)
    if attempt.who not in campaign.characters:
        raise Refusal("One of the two in that roll has been removed.")
    later = words.take(lambda word: word.kind == "option" or word.keyword in TASK_KEYWORDS)
    difficulty = words and words.left[0].keyword in offered(campaign, None)
    if not difficulty and (
        ability := take_ability(campaign, campaign.characters[attempt.who], words)
    ):
        attempt = replace(attempt, ability=ability, bare=None)
    attempt = replace(attempt, bare=take_bare(words) or attempt.bare)
    words.left += later
    attempt = revise_attempt(campaign, words, attempt)
    words.finish()
    return attempt


def _with_sides(play: Play, words: Words, others: Words, action: Manoeuvre) -> Manoeuvre:
    mover = _revise_side(play, words, "main", action.mover)
    return replace(action, mover=mover, rival=_revise_side(play, others, "second", action.rival))


def _named(action: Manoeuvre, name: str, stakes: int | None) -> Manoeuvre:
    if name and not action.track:
        raise Refusal("A grapple has no manoeuvres. It takes an ability, modifiers and a die.")
    stakes = action.stakes if stakes is None else stakes
    was_usual, usual = (STAKES if each else USUAL_MANOEUVRE for each in (action.stakes, stakes))
    if action.track and not name:
        name = usual if action.name in ("", was_usual) else action.name
    return replace(action, name=name, stakes=stakes)


@revises(Manoeuvre, "manoeuvre")
def revise_manoeuvre(play: Play, words: Words, action: Manoeuvre) -> Manoeuvre:
    action = _named(action, *_take_manoeuvre(words))
    others = words.cut("vs")[1]
    for side, attempt in ((words, action.mover), (others, action.rival)):
        if _take_who(play.campaign, side) not in (0, attempt.who):
            raise Refusal("That roll was between two others. Undo it, and roll again.")
    return _with_sides(play, words, others, action)


def _track_between(campaign: Campaign, tracks: list[Track], mover: int, rival: int) -> Track | None:
    """A grapple comes before a chase, and a chase that runs before one that is over."""

    def joins(track: Track) -> bool:
        rivals = rivals_of(campaign, track, mover)
        return rival in rivals if rival else bool(rivals)

    def urgency(track: Track) -> tuple[bool, bool, int]:
        return track.kind == "grapple", not outcome_of(track.position), track.id

    return max(filter(joins, tracks), key=urgency, default=None)


@command(
    "manoeuvre [WHO] [MANOEUVRE] [ABILITY] [MODIFIERS] [=DIE] [vs WHO and the same]",
    "Roll to move a chase's range, or a grapple that is under way. The manoeuvres are accelerate, "
    "quick turn, double back, flat out, force and stakes=N.",
    "chase ines vs thug",
    "manoeuvre ines cars =10 vs t1 cars =90",
    "manoeuvre t1 double back",
    keys=(Key(">", "manoeuvre", "combat", "{who} "),),
    unavailable=_no_track,
    keywords=("vs", "accelerate", "turn", "double back", "flat out", "force", "secret"),
    found_by="chase pursuit drive",
    **_OPPOSED,
)
def manoeuvre(play: Play, words: Words) -> None:
    campaign, (name, stakes) = play.campaign, _take_manoeuvre(words)
    others = words.cut("vs")[1]
    mover, rival = _take_who(campaign, words), _take_who(campaign, others)
    tracks = tracks_in_play(campaign, "chase" if name else None)
    if not mover:
        mover = _actor(play)
        _refuse_stranger(campaign, words, mover)
        if rival and not _track_between(campaign, tracks, mover, rival):
            theirs = _track_between(campaign, tracks, rival, 0)
            mover = usual_rival(campaign, theirs, rival) if theirs else mover
    names = [campaign.characters[who].name for who in (mover, rival) if who]
    if not (track := _track_between(campaign, tracks, mover, rival)):
        who = (
            f"{' and '.join(names)} are not at opposite ends of"
            if rival
            else f"{names[0]} is not in"
        )
        raise Refusal(f"{who} a chase. `chase` starts one, and `join` brings someone in.")
    if not rival:
        rival = usual_rival(campaign, track, mover)
        _refuse_stranger(campaign, others, rival)
    attempts = _usual_attempt(campaign, track, mover), _usual_attempt(campaign, track, rival)
    action = Manoeuvre(*attempts, track.id if track.kind == "chase" else 0)
    play.do(_with_sides(play, words, others, _named(action, name, stakes)))


def _take_wrestler(play: Play, words: Words) -> int:
    """A template or a new name will do, as in `fight`."""
    campaign, start = play.campaign, words.copy()
    who = _take_who(campaign, words)
    if who and campaign.characters[who].kind != "template":
        return who
    if not who and (not words.phrases() or _is_a_term(campaign, words, partly=True)):
        return 0
    length = longest_match(start, campaign.roster.matching)[0] or 1
    words.left = start.left[length:]
    found = take_group(play, Words(start.left[:length])).who
    if len(found) != 1:
        raise Refusal("A grapple is between two. Name one on each side.")
    return found[0]


def _bring_together(play: Play, mover: int, rival: int) -> None:
    """In the fight in play, or else in one of their own. A preview is of the grapple alone."""
    campaign, game, purpose = play.campaign, play.game, play.purpose
    previewing, game.previewing, play.purpose = game.previewing, False, ""
    if campaign.fight is None:
        play.do(Prepare(title_for(campaign, "Grapple"), (Group((mover,)), Group((rival,)))))
        play.do(RollInitiative())
    for who in (mover, rival):
        if combatant_of(campaign, who) is None:
            play.do(Join(Group((who,))))
        need_fighting(campaign, campaign.characters[who])
    game.previewing, play.purpose = previewing, purpose


@command(
    "grapple [WHO] [ABILITY] [MODIFIERS] [=DIE] vs WHO [ABILITY] [MODIFIERS] [=DIE]",
    "Roll for control of someone, with ST or a named skill. It starts a fight if none is on.",
    "grapple teo melee =12 vs harbourmaster =70",
    "grapple harbourmaster",
    keys=(Key("W", "grapple", "combat", "{who} vs "),),
    keywords=("vs", "secret"),
    **{**_OPPOSED, "options": (*TASK_OPTIONS, "ability")},
)
def grapple(play: Play, words: Words) -> None:
    campaign, others = play.campaign, words.cut("vs")[1]
    mover = _take_wrestler(play, words) or _actor(play)
    rival = _take_wrestler(play, others) if others else _take_who(campaign, words)
    grapples, actor = tracks_in_play(campaign, "grapple"), acting(campaign)
    if not rival and (theirs := _track_between(campaign, grapples, mover, 0)):
        rival = usual_rival(campaign, theirs, mover)
    elif not rival and actor:  # as in an attack, a lone name is the target
        mover, rival = actor.id, mover
    track = _track_between(campaign, grapples, mover, rival)
    if rival in (0, mover):
        name = campaign.characters[mover].name
        raise Refusal(f"Whom does {name} grapple? For example: grapple amy vs t1")
    _bring_together(play, mover, rival)
    attempts = _usual_attempt(campaign, track, mover), _usual_attempt(campaign, track, rival)
    play.do(_with_sides(play, words, others, Manoeuvre(*attempts)))
