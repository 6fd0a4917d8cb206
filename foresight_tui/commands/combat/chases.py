"""Starting a chase, vehicles, and overruling the range or a grapple's control."""

from foresight_tui.campaign.chases import ends_of, rivals_of, tracks_in_play
from foresight_tui.campaign.fight import Fight
from foresight_tui.campaign.order import combatant_of
from foresight_tui.campaign.state import Campaign
from foresight_tui.campaign.track import Track
from foresight_tui.campaign.values import is_number, whole
from foresight_tui.commands.combat.fights import IN_A_FIGHT, SETTING_UP, do_in_fight
from foresight_tui.commands.parsing.names import (
    free_title,
    need_character,
    need_characters,
    need_fighting,
    nobody_called,
    take_characters,
)
from foresight_tui.commands.parsing.sides import check_size, fight_title
from foresight_tui.commands.parsing.terms import take_secrecy
from foresight_tui.commands.parsing.vehicles import cut_at_vehicle, take_boardings, take_runners
from foresight_tui.commands.play import Play
from foresight_tui.commands.registry import Key, command
from foresight_tui.commands.words import Words
from foresight_tui.errors import Refusal
from foresight_tui.game.characters import Edit
from foresight_tui.game.combat.current.chase import (
    Embark,
    EndTrack,
    SetControl,
    SetTrack,
    StartChase,
)
from foresight_tui.game.combat.fights import Group, Prepare
from foresight_tui.game.combat.membership import SetHidden
from foresight_tui.game.combat.turn_order import RollInitiative
from foresight_tui.rules.foresight.current.tracks import (
    CAUGHT,
    ESCAPED,
    RATINGS,
    SCALES,
    TrackKind,
)
from foresight_tui.rules.ruleset import Feature
from foresight_tui.text import fold
from foresight_tui.wording.chases import track_data, track_line

NO_TRACK = {
    "chase": "There is no chase on. `chase PURSUERS vs QUARRY` starts one.",
    "grapple": "There is no grapple on. `grapple WHO vs WHO` starts one.",
}
_OFF = ("none", "off", "end")


def title_for(campaign: Campaign, usual: str) -> str:
    return free_title(usual, {fold(fight.name) for fight in campaign.all(Fight).values()})


def _take_sides(play: Play, words: Words, boardings: list[Embark]) -> tuple[Group, Group]:
    others = words.cut("vs")[1]
    if others.cut("vs")[0]:
        raise Refusal("A chase has two ends. Start it, then use `chase` again for another range.")
    pursuers, quarry = (take_runners(play, each, boardings) for each in (words, others))
    if not pursuers.who or not quarry.who:
        raise Refusal("Who chases whom? The pursuers come first: chase party vs thug 2")
    everyone = (*pursuers.who, *quarry.who)
    check_size(len(everyone))
    for who in sorted({*pursuers.who} & {*quarry.who}):
        raise Refusal(f"{play.campaign.characters[who].name} cannot be at both ends of a chase.")
    return pursuers, quarry


@command(
    "chase NAMES [in VEHICLE] vs NAMES [in VEHICLE] [range=N] [name=TITLE]",
    "Start a chase, with the pursuers first. If they are all in the fight in play, it becomes one.",
    "chase party vs thug 2",
    "chase ines teo in van vs guard 2 on bike 2 range=4",
    needs=Feature.ROUNDS,
    keys=(Key("<", "chase", "combat", "party vs "),),
    found_by="pursuit race car vehicle",
    **{**SETTING_UP, "keywords": ("party", "vs", "hidden", "in", "range=")},
)
def chase(play: Play, words: Words) -> None:
    campaign, boardings = play.campaign, list[Embark]()
    range_, name = words.number("range", CAUGHT, ESCAPED), words.option("name")
    sides = _take_sides(play, words, boardings)
    fresh = bool(name) or not all(combatant_of(campaign, who) for s in sides for who in s.who)
    if fresh:
        play.do(
            Prepare(fight_title(campaign, name) if name else title_for(campaign, "Chase"), sides)
        )
    elif any(side.awareness or side.side for side in sides):
        raise Refusal("They are in this fight already. `aware` and `join` change their sides.")
    elif hidden := tuple(who for side in sides if side.hidden for who in side.who):
        play.do(SetHidden(hidden, hidden=True))
    if fresh:
        play.do(RollInitiative())
    for boarding in boardings:
        play.do(boarding)
    do_in_fight(play, StartChase(sides[0].who, sides[1].who, range_))
    play.reply.brief = track_line(campaign, tracks_in_play(campaign)[-1])


@command(
    "drive WHO [… in] VEHICLE | none [accelerate=N] [turn=N] [redline=N]",
    "Put a driver and any passengers in a vehicle for this fight, and set its ratings.",
    "chase ines teo vs thug",
    "drive ines teo in van accelerate=-1 redline=+1",
    "drive teo none",
    needs=Feature.ROUNDS,
    keywords=("in", "none", *(f"{rating.lower()}=" for rating in RATINGS)),
    **IN_A_FIGHT,
)
def drive(play: Play, words: Words) -> None:
    campaign = play.campaign
    numbers = {rating: words.number(rating.lower()) for rating in RATINGS}
    ratings = tuple((f"gear:{name}", str(n)) for name, n in numbers.items() if n is not None)
    on_foot, vehicle = words.flag("none", "foot"), cut_at_vehicle(words)
    if on_foot or vehicle is not None:
        crew = need_characters(campaign, words, play.selected)
        words.finish()
    else:
        crew = [need_character(campaign, words)]
    who, rest = tuple(need_fighting(campaign, each) for each in crew), vehicle or words
    if on_foot and ratings:
        raise Refusal("Ratings are a vehicle's, and they have none.")
    for boarding in [Embark(who)] if on_foot else take_boardings(play, rest, who):
        if ratings:
            play.do(Edit(boarding.vehicle, ratings))
        play.do(boarding)
    rest.finish()


def _take_setting(words: Words) -> str:
    taken = words.take(lambda word: word.keyword in _OFF or is_number(word.keyword))
    if len(taken) > 1:
        raise Refusal("Give one number.")
    return taken[0].keyword if taken else ""


def _take_named(campaign: Campaign, words: Words) -> list[int]:
    words.flag("vs")
    named = [need_fighting(campaign, each) for each in take_characters(campaign, words)]
    if phrases := words.phrases():
        raise nobody_called(campaign, phrases[0])
    return named


def _tracks_with(campaign: Campaign, kind: TrackKind, named: list[int]) -> list[Track]:
    if not (tracks := tracks_in_play(campaign, kind)):
        raise Refusal(NO_TRACK[kind])
    theirs = [t for t in tracks if {*named} <= {w for end in ends_of(campaign, t) for w in end}]
    if not theirs:
        raise Refusal(f"No {kind} has all of them in it.")
    return theirs


def _only(tracks: list[Track]) -> Track:
    if len(tracks) > 1:
        raise Refusal(f"Which {tracks[0].kind}? There are {len(tracks)}: name those who are in it.")
    return tracks[0]


def _show_or_end(play: Play, tracks: list[Track], setting: str, secret: bool | None) -> None:
    if setting:
        return play.do(EndTrack(_only(tracks).id))
    for track in tracks:
        if secret is False:
            play.do(SetTrack(track.id, track.position))
        else:
            play.say(track_line(play.campaign, track))
            play.data.update(track_data(play.campaign, track))
    return None


@command(
    "range [WHO …] [N | +N | -N | none] [secret | public]",
    "Show or overrule a chase's range. With `none`, it is an ordinary fight from here on.",
    "chase party vs thug 2",
    "range 2",
    "range none",
    needs=Feature.ROUNDS,
    keywords=("none", "secret", "public"),
    shows="combat",
)
def range_command(play: Play, words: Words) -> None:
    setting, secret = _take_setting(words), take_secrecy(words)
    tracks = _tracks_with(play.campaign, "chase", _take_named(play.campaign, words))
    if not is_number(setting):
        return _show_or_end(play, tracks, setting, secret)
    track = _only(tracks)
    range_ = whole("The range", setting, CAUGHT, ESCAPED, now=track.position)
    return play.do(SetTrack(track.id, range_, bool(secret)))


@command(
    "control [WHO [vs WHO]] [N | none] [secret | public]",
    "Show or overrule a grapple, from −3 to +3 in favour of the first named. `none` lets go.",
    "grapple teo vs harbourmaster",
    "control teo 2",
    "control teo none",
    needs=Feature.ROUNDS,
    keywords=("vs", "none", "secret", "public"),
    shows="combat",
)
def control(play: Play, words: Words) -> None:
    campaign, setting, secret = play.campaign, _take_setting(words), take_secrecy(words)
    named = _take_named(campaign, words)
    if not is_number(setting):
        return _show_or_end(play, _tracks_with(campaign, "grapple", named), setting, secret)
    if len(named) not in (1, 2):
        raise Refusal("In whose favour? For example: control amy vs t1 2")
    if len(named) == 1:
        named += rivals_of(campaign, _only(_tracks_with(campaign, "grapple", named)), named[0])
    steps = whole("Control", setting, SCALES["grapple"].least, SCALES["grapple"].most)
    return play.do(SetControl(named[0], named[1], steps, bool(secret)))
