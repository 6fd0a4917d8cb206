"""A hit's way through defence, location and armour to wounds and pain, and the odds of it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from fractions import Fraction

from msgspec.structs import replace

from foresight_tui.campaign.character import Character
from foresight_tui.campaign.condition import conditions, with_wounds, wound_name
from foresight_tui.campaign.order import combatant_of
from foresight_tui.campaign.players import shows_numbers
from foresight_tui.campaign.scene import Blow, Owed
from foresight_tui.commands.combat.defences import count_reaction, defended, guard_against, through
from foresight_tui.commands.combat.senses import pain_roll
from foresight_tui.commands.core.play import Play
from foresight_tui.commands.core.rolling import outlook_of, public_text, report, throw
from foresight_tui.commands.core.words import Words
from foresight_tui.rules.durations import HOUR
from foresight_tui.rules.foresight import damage, wounds
from foresight_tui.rules.foresight.damage import Harm
from foresight_tui.rules.foresight.gear import Protection
from foresight_tui.rules.foresight.quality import Quality
from foresight_tui.rules.foresight.rounds import REACTIONS
from foresight_tui.rules.foresight.task import odds_of
from foresight_tui.rules.ruleset import Feature
from foresight_tui.text import capital, count, figure, joined, percent


def armour_at(play: Play, blow: Blow, location: str) -> tuple[str, Protection]:
    if blow.protection is not None:
        return "armour", blow.protection
    where = location if play.offers(Feature.STAMINA) else ""
    piece = damage.best_armour(play.characters[blow.target].armour, blow.hit.type, where)
    return (piece.name, piece.against(blow.hit.type)) if piece else ("", Protection())


def harm_of(play: Play, blow: Blow, location: str) -> Harm:
    scale = blow.scale or play.characters[blow.target].scale
    return play.book.harm(
        blow.hit, blow.quality, armour_at(play, blow, location)[1], scale, location
    )


def dc_working(play: Play, blow: Blow, location: str = "chest") -> str:
    name, protection = armour_at(play, blow, location)
    scale = blow.scale or play.characters[blow.target].scale
    return (
        f"DC {figure(blow.hit.dc)}"
        + f" P{blow.hit.piercing}" * bool(blow.hit.piercing)
        + f" − {name} {protection}" * (protection != Protection())
        + f" ÷ scale {scale}" * (scale > 1)
    )


def _locations(play: Play, blow: Blow) -> dict[str, int]:
    """The faces of the D10 that give each location, where it matters."""
    if not play.offers(Feature.STAMINA) or play.characters[blow.target].machine:
        return {"": 10}
    faces = [damage.location_of(d10, blow.aimed_at) for d10 in range(1, 11)]
    return {location: faces.count(location) for location in faces}


def _landings(
    play: Play, blow: Blow, attack: Mapping[Quality, int]
) -> Iterator[tuple[Blow | None, int]]:
    """Each way that a hit can come through its defence, in ten-thousandths."""
    for quality, chance in attack.items():
        hit = replace(blow, quality=quality)
        if blow.guard is None:
            yield hit, chance * 100
            continue
        answers = odds_of(guard_against(play, blow.guard, quality), play.edition).spread.chances
        for answer, its_chance in answers.items():
            yield through(play, hit, answer), chance * its_chance


def blow_odds(play: Play, blow: Blow, hits: Mapping[Quality, int]) -> dict[str, Fraction]:
    """`hits` is the percent chance of each QR that hits."""
    ways: dict[tuple[int, str], int] = defaultdict(int)
    ways[-4, "miss"] = (100 - sum(hits.values())) * 1000
    landings: dict[Blow | None, int] = defaultdict(int)
    for landed, chance in _landings(play, blow, hits):
        landings[landed and replace(landed, guard=None)] += chance
    locations = _locations(play, blow)
    for landed, chance in landings.items():
        for location, faces in locations.items() if chance else ():
            ways[_grade(harm_of(play, landed, location)) if landed else (-3, "blocked")] += (
                chance * faces
            )
    return {name: Fraction(n, 100_000) for (_, name), n in sorted(ways.items()) if n}


def _grade(harm: Harm) -> tuple[int, str]:
    if harm.wounds:
        return harm.wounds, f"{harm.wounds}w"
    return (0, "stun") if harm.stuns else (-1, "graze") if harm.pain else (-2, "no harm")


def odds_text(odds: Mapping[str, Fraction]) -> str:
    return "  ".join(f"{name} {percent(chance)}" for name, chance in odds.items())


def strike(play: Play, blow: Blow, toughness: str = "") -> int:
    """Returns the wounds dealt, so far as they are known yet."""
    target = play.characters[blow.target]
    if blow.guard is None:
        return land(play, blow, toughness)
    question = f"{target.name}'s {blow.defence} against QR{blow.quality}"
    if play.waits_for("defence", target, question, blow=blow, ability=toughness):
        return 0
    guard = guard_against(play, blow.guard, blow.quality)
    hits = {blow.quality: 100}
    play.foresee(
        lambda: outlook_of(play, guard, odds_text(blow_odds(play, blow, hits)), title=question)
    )
    roll = throw(play, guard, "defence")
    left = through(play, blow, roll.quality)
    result = (
        "blocked"
        if left is None
        else "no help"
        if left == blow
        else f"the hit is now QR{left.quality}"
    )
    if play.offers(Feature.ROUNDS):
        count_reaction(play, target)
    elif left is None and blow.defence == "dodge":
        result = "dodged, stepping back 1 m"
    elif roll.quality is Quality.BOTCH:
        result = (
            "DC +1, or the attacker's pick of location"
            if blow.defence == "parry"
            else "falls prone"
        )
        if blow.defence == "dodge" and (combatant := combatant_of(play, target.id)):
            play.change(combatant, posture="prone")
    told = public_text(play, roll, blow.defence, "blocked" if left is None else "not enough")
    report(play, roll, blow.defence, result, public=told)
    return land(play, left, toughness) if left else 0


def answer_defence(play: Play, owed: Owed, die: int | None, words: Words) -> None:
    blow = owed.blow
    assert blow
    declined, addition = words.flag("none", "undefended"), ""
    if declined:
        blow, addition = replace(blow, defence="", guard=None), "undefended"
    elif words:
        kinds = REACTIONS if play.offers(Feature.ROUNDS) else ("parry", "dodge")
        kind = words.flag(*kinds) or blow.defence
        addition = f"{kind} {words}"
        blow = defended(play, blow, kind, words)
    with play.resuming(owed, die, addition):
        play.data["wounds"] = strike(play, blow, owed.ability)


def land(play: Play, blow: Blow, toughness: str = "") -> int:
    target = play.characters[blow.target]
    called = blow.aimed_at and not play.offers(Feature.STAMINA)
    dice = () if called or target.machine else (play.dice.throw("location", 10),)
    location = damage.location_of(dice[0], blow.aimed_at) if dice else blow.aimed_at
    harm = harm_of(play, blow, location)
    hurt = play.put(_harmed(play, target, harm, location))
    where = f" in the {location}" * bool(location)
    fell = ", ".join(
        capital(c) for c in conditions(play, hurt) if c not in conditions(play, target)
    )
    effect = _effect(play, hurt, harm)
    unsaid = "" if fell.lower() in effect.lower() else fell
    seen = effect if shows_numbers(target) else "stunned" * (harm.stuns and not hurt.machine)
    public = f"{target.public_name} is hit{where}" + f": {seen}" * bool(seen)
    play.log(
        joined(
            f"{target.name} is hit{where}",
            f"{dc_working(play, blow, location)} at QR{blow.quality} → {effect}",
            unsaid,
        ),
        ""
        if blow.secret
        else joined(public, unsaid if shows_numbers(target) or harm.stuns or not fell else "down"),
        [target],
        dice=dice,
    )
    if harm.pain:
        pain_roll(play, hurt, location, blow.secret, toughness)
    return harm.wounds


def _harmed(play: Play, target: Character, harm: Harm, location: str) -> Character:
    if harm.stuns and not target.machine:
        until = play.scene.clock + harm.hours * HOUR if harm.hours else 0
        senses = wounds.worse(target.senses, "stunned")
        return replace(target, senses=senses, stunned_until=max(until, target.stunned_until))
    if harm.wounds and location == "abdomen" and play.offers(Feature.STAMINA):
        target = replace(target, gut_wounds=target.gut_wounds + 1)
    return with_wounds(play, target, target.wounds + harm.wounds)


def wounds_taken(play: Play, hurt: Character, levels: int) -> str:
    return f"{count(levels, 'wound')}, now {hurt.wounds} {wound_name(play, hurt)}"


def _effect(play: Play, hurt: Character, harm: Harm) -> str:
    if harm.wounds:
        return wounds_taken(play, hurt, harm.wounds)
    if harm.stuns and not hurt.machine:
        return f"stunned for {count(harm.hours, 'hour')}" if harm.hours else "stunned"
    return "a graze" if harm.pain else "no harm"
