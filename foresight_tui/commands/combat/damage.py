"""Harm that no attack roll led to, and recovery out of turn."""

from msgspec.structs import replace

from foresight_tui.campaign import values
from foresight_tui.campaign.condition import with_wounds
from foresight_tui.campaign.players import shows_numbers
from foresight_tui.campaign.scene import Blow
from foresight_tui.commands.combat import engaging
from foresight_tui.commands.combat.blows import blow_odds, dc_working, land, odds_text, wounds_taken
from foresight_tui.commands.combat.senses import pain_roll, recoveries_due, recovery_roll
from foresight_tui.commands.core.naming import (
    named_character,
    need_characters,
    or_default,
    take_character,
)
from foresight_tui.commands.core.play import Outlook, Play
from foresight_tui.commands.core.registry import Key, command
from foresight_tui.commands.core.words import Words
from foresight_tui.commands.opposing import read_quality
from foresight_tui.errors import Refusal
from foresight_tui.rules.foresight.damage import Hit
from foresight_tui.rules.foresight.quality import SUCCESSES, Quality, random_quality
from foresight_tui.rules.ruleset import Feature
from foresight_tui.text import choose, count

RANDOM_CHANCES = {q: 10 * [random_quality(d) for d in range(1, 11)].count(q) for q in SUCCESSES}


@command(
    "damage WHO … [dc=]N [qr=N] [type=T] [pierce=N] [armour=R] [scale=N] [stun] [pain=DIE]",
    "Deal direct or area damage. With no qr=, each gets a random one. wounds=N skips the sums.",
    "damage teo dc=8 qr=3 pain=10",
    "damage party dc=6 type=beam",
    needs=Feature.QUALITY,
    keys=(Key("d", "damage", "combat", "{who} "),),
    syntax="roll",
    options=(*engaging.HIT_OPTIONS, "qr", "armour", "scale", "wounds", "weapon"),
    dice={"pain": 100, "location": 10, "random": 10},
    keywords=("stun", "secret", "party"),
    previews=True,
    amends=True,
)
def damage(play: Play, words: Words) -> None:
    secret = words.flag("secret", "public") == "secret"
    usual = _usual_hit(play, words)
    for number in words.take(lambda word: word.keyword.isdigit()):
        usual = Hit(values.whole("dc", number.text, 0))
    hit, levels = engaging.read_hit(words, usual or Hit(-1)), words.number("wounds", 0, 99)
    targets = need_characters(play, words, play.selected)
    if name := words.option("target"):
        targets = [named_character(play, name)]
    for target in targets:
        engaging.check_hittable(target)
    if hit.dc < 0 and levels is None:
        raise Refusal("How much damage? Give dc=8, weapon=pistol or wounds=2.")
    if pain := words.dice():
        play.dice.typed["pain"] = pain
    quality = read_quality(typed) if (typed := words.option("qr")) else None
    rating, toughness = words.option("armour"), engaging.read_toughness(words)
    blow = Blow(0, hit, quality or Quality.BARE, aimed_at=engaging.read_aim(words), secret=secret)
    blow = replace(blow, scale=words.number("scale", 1) or 0)
    blow = replace(blow, protection=values.protection("armour", rating) if rating else None)
    words.finish()
    blows = [replace(blow, target=target.id) for target in targets]
    play.foresee(lambda: _outlook(play, blows, quality, levels))
    dealt = {}
    for target, blow in zip(targets, blows, strict=True):
        if levels is None:
            rolled = quality or random_quality(play.dice.throw("random", 10))
            dealt[target.name] = land(play, replace(blow, quality=rolled), toughness)
            continue
        hurt = play.put(with_wounds(play, target, target.wounds + levels))
        text = f"{target.name} takes {wounds_taken(play, hurt, levels)}"
        play.log(text, text * (shows_numbers(hurt) and not secret), [hurt])
        pain_roll(play, hurt, blow.aimed_at, secret, toughness)
        dealt[target.name] = levels
    play.data.update(wounds=sum(dealt.values()), dealt=dealt)


def _usual_hit(play: Play, words: Words) -> Hit | None:
    if not (typed := words.option("weapon")):
        return None
    stock = {each.name: each for each in play.book.weapons}
    return engaging.hit_of(stock[choose(typed, stock, "stock weapon")])


def _outlook(play: Play, blows: list[Blow], quality: Quality | None, levels: int | None) -> Outlook:
    lines = []
    for blow in blows[:10]:
        name = play.characters[blow.target].name
        if levels is None:
            odds = odds_text(blow_odds(play, blow, {quality: 100} if quality else RANDOM_CHANCES))
            lines.append(f"{name} · {dc_working(play, blow)}   {odds}")
        else:
            lines.append(f"{name} · {count(levels, 'wound')}")
    return Outlook("Damage" + (f" at QR{quality}" if quality else ""), lines=lines)


@command(
    "recover [WHO] [MODIFIERS] [=DIE]",
    "Roll to get over being Stunned or Shaken, outside the turn order.",
    needs=Feature.QUALITY,
    syntax="roll",
    previews=True,
    amends=True,
)
def recover(play: Play, words: Words) -> None:
    character = or_default(play, take_character(play, words), play.selected)
    if character.senses != "shaken" and character.senses not in recoveries_due(play, character):
        raise Refusal(
            f"{character.name} has nothing to roll against. `set NAME clear` wakes anyone."
        )
    play.dice.typed["recovery"], play.asks = words.dice(), False
    recovery_roll(play, character, character.senses, words)
