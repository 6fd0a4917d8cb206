"""Today's area fire."""

from msgspec.structs import replace

from foresight_tui.commands.combat.attack import TODAY, revise_today
from foresight_tui.commands.parsing.attacks import (
    ATTACK_DICE,
    ATTACK_OPTIONS,
    hittable,
    take_parties,
)
from foresight_tui.commands.parsing.names import need_characters
from foresight_tui.commands.play import Play
from foresight_tui.commands.registry import command, revises
from foresight_tui.commands.words import Word, Words
from foresight_tui.errors import Refusal
from foresight_tui.game.combat.current.area_fire import AreaFire
from foresight_tui.rules.foresight.current.rounds import EXPOSURE_DIE
from foresight_tui.rules.ruleset import Feature

MOST_SHOTS = 1000


@command(
    "area [WHO] vs WHO … [WEAPON] [MODIFIERS] [=DIE]",
    "Fire at a place, with one roll. If it succeeds, each one there is hit one time in QR, at a "
    "random QR. `ammo=` says how many rounds it uses.",
    "area ines vs s1-s3 pistol -2range =12",
    needs=Feature.ROUNDS,
    syntax="roll",
    options=(*ATTACK_OPTIONS, "push", "ammo"),
    dice={**ATTACK_DICE, "random": 10, "exposure": EXPOSURE_DIE},
    keywords=(*TODAY, "vs"),
    previews=True,
)
def area(play: Play, words: Words) -> None:
    early = words.take(lambda word: word.keyword in ("secondary", "push"))
    versus, after = words.cut("vs")
    if not versus:
        after.left, words.left = words.left, []
    if not after.phrases():
        raise Refusal("Who is exposed? For example: area amy vs g1-g3")
    first, *others = need_characters(play.campaign, after, able=True)
    words.left += [Word("word", "vs", "vs"), Word("word", first.name, '"')]
    action = AreaFire(*take_parties(play, words, TODAY, shooting=True))
    words.left += [*after.left, *early]
    play.do(revise_area(play, words, replace(action, also=tuple(map(hittable, others)))))


@revises(AreaFire, "area")
def revise_area(play: Play, words: Words, action: AreaFire) -> AreaFire:
    if action.also and words.option("target"):
        raise Refusal("That was fire at several. To change who was there, undo the line.")
    if (ammo := words.number("ammo", 1, MOST_SHOTS)) is not None:
        action = replace(action, ammo=ammo)
    action = revise_today(play, words, action)
    if action.aimed_at:
        raise Refusal("Area fire cannot be aimed at a part of the body.")
    if action.weapon_in(play.campaign).melee and action.overruled.dc is None:
        raise Refusal(f"Area fire needs a gun or a dc=, and {action.weapon} is for melee.")
    return action
