"""From `ines teo in van wren on bike` to a side of a chase and its vehicles."""

from collections.abc import Collection

from msgspec.structs import replace

from foresight_tui.campaign.character import Character
from foresight_tui.campaign.roster import name_words
from foresight_tui.commands.parsing.names import longest_match, take_character
from foresight_tui.commands.parsing.newcomers import newcomer
from foresight_tui.commands.parsing.sides import take_count, take_group, take_template
from foresight_tui.commands.play import Play
from foresight_tui.commands.words import Words
from foresight_tui.errors import Refusal
from foresight_tui.game.characters import Edit, Spawn
from foresight_tui.game.combat.current.chase import Embark
from foresight_tui.game.combat.fights import Group
from foresight_tui.rules.foresight.current.tracks import (
    MOUNT_SCALE,
    RIDING,
    VEHICLE_SCALE,
    skill_for,
)
from foresight_tui.text import fold


def cut_at_vehicle(words: Words) -> Words | None:
    """Take away `in` or `on` and all that follows it. Lying in wait is no vehicle."""
    keywords = [word.keyword for word in words.left]
    for index, keyword in enumerate(keywords):
        if keyword in ("in", "on") and keywords[index + 1 : index + 2] != ["wait"]:
            words.left, rest = words.left[:index], words.left[index + 1 :]
            return Words(rest)
    return None


def _take_vehicle(play: Play, words: Words) -> Character:
    """A name that nobody has makes one, with no ratings."""
    if not words:
        raise Refusal("In what? For example: amy in van")
    campaign = play.campaign

    def vehicles(phrase: str) -> list[int]:
        """A car is not the start of Carl."""
        found = (campaign.characters[id_] for id_ in campaign.roster.matching(phrase))
        return [c.id for c in found if c.machine or c.scale > 1 or fold(c.name) == fold(phrase)]

    length, known = longest_match(words, vehicles)
    if len(known) == 1:
        words.skip(length)
        return campaign.characters[known[0]]
    if found := take_character(campaign, words) if known else take_template(play, words):
        return found
    vehicle = newcomer(play, words)
    mount = skill_for(name_words(vehicle.name)) == RIDING
    body = {"scale": str(MOUNT_SCALE)} if mount else {"scale": str(VEHICLE_SCALE), "machine": "yes"}
    play.do(Edit(vehicle.id, tuple(body.items())))
    return campaign.characters[vehicle.id]


def take_boardings(
    play: Play, words: Words, who: tuple[int, ...], taken: Collection[int] = ()
) -> list[Embark]:
    """They share one vehicle, or are spread over a count. One that is `taken` is copied."""
    if not who:
        raise Refusal("Who drives? For example: amy in van")
    number = take_count(play, words)
    vehicle = _take_vehicle(play, words)
    number = number or take_count(play, words)
    if vehicle.id in who:
        raise Refusal(f"{vehicle.name} cannot be their own vehicle.")
    if number > len(who):
        raise Refusal(f"That is {number} vehicles for {len(who)} to drive.")
    if not number and vehicle.kind != "template" and vehicle.id not in taken:
        return [Embark(who, vehicle.id)]
    copies = play.bring(Spawn(vehicle.id, number or 1, for_fight=True))
    return [Embark(who[n :: len(copies)], copy.id) for n, copy in enumerate(copies)]


def take_runners(play: Play, words: Words, boardings: list[Embark]) -> Group:
    """A side as `fight` takes it. Its vehicles are added to `boardings`."""
    side = Group(())
    while words:
        rest = cut_at_vehicle(words)
        group = take_group(play, words)
        if rest is not None and rest.phrases()[:1] == ["foot"]:
            words.left = rest.left[1:]
        elif rest is not None:
            taken = {each.vehicle for each in boardings}
            boardings += take_boardings(play, rest, group.who, taken)
            words.left = rest.left
        side = replace(
            side,
            who=tuple(dict.fromkeys(side.who + group.who)),
            awareness=group.awareness or side.awareness,
            side=group.side or side.side,
            hidden=group.hidden or side.hidden,
        )
    return side
