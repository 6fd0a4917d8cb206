"""The attack flow that both ForeSight editions share."""

from collections.abc import Sequence

from msgspec import Struct

from foresight_tui.campaign.character import Character
from foresight_tui.campaign.condition import is_helpless
from foresight_tui.campaign.fight import Combatant
from foresight_tui.campaign.order import acting, combatant_of, is_down
from foresight_tui.campaign.scene import Blow
from foresight_tui.campaign.values import one_of
from foresight_tui.commands.combat.blows import blow_odds, dc_working, odds_text
from foresight_tui.commands.combat.defences import defended, usual_defence
from foresight_tui.commands.core.composing import TASK_KEYWORDS, TASK_OPTIONS, offered
from foresight_tui.commands.core.naming import (
    longest_match,
    named_character,
    nobody_called,
    take_character,
    take_name,
)
from foresight_tui.commands.core.play import Play
from foresight_tui.commands.core.registry import Key
from foresight_tui.commands.core.rollers import take_bare
from foresight_tui.commands.core.rolling import outlook_of, report, throw
from foresight_tui.commands.core.words import Words
from foresight_tui.errors import Refusal
from foresight_tui.rules.foresight.damage import LOCATION_NAMES, Hit
from foresight_tui.rules.foresight.gear import DAMAGE_TYPES, Weapon
from foresight_tui.rules.foresight.quality import Quality
from foresight_tui.rules.foresight.task import Roll, Task, odds_of
from foresight_tui.text import choose, joined, matching

ATTACK_KEY = Key("a", "attack", "combat", "{who} vs ")
HIT_OPTIONS = ("target", "dc", "type", "pierce", "at", "toughness")
ATTACK_OPTIONS = (*TASK_OPTIONS, *HIT_OPTIONS, "weapon", "who")
ATTACK_KEYWORDS = ("secret", "undefended", "stun", "build", "against")
ATTACK_DICE = {"pain": 100, "location": 10, "defence": 100}


class Engagement(Struct):
    attacker: Character
    target: Character
    weapon: Weapon
    combatant: Combatant | None
    bare: Task | None  # a Score and BEF in place of the weapon's skill
    defence: str
    defence_words: Words
    die: int | None
    same_mark: bool  # the same weapon and target as their last attack


def engage(
    play: Play,
    words: Words,
    defences: Sequence[str],
    reserved: Sequence[str],
    shooting: bool = False,
) -> Engagement:
    """Who attacks whom with what. Whatever is left out is as it was last time."""
    options = words.take(lambda word: word.kind == "option")
    undefended = words.flag("undefended")
    defence, defence_words = words.cut(*defences)
    words.left += options
    if (defence_die := defence_words.die()) is not None:
        play.dice.typed["defence"] = [defence_die]
    die = words.die()
    attacker, target = _pair(play, words, (*reserved, *TASK_KEYWORDS))
    if name := words.option("who"):
        attacker = named_character(play, name)
    combatant = combatant_of(play, attacker.id)
    if name := words.option("target"):
        target = named_character(play, name)
    target = target or play.characters.get(combatant.target if combatant else 0)
    if target is None:
        if phrases := words.phrases():
            raise nobody_called(play, phrases[0])
        raise Refusal(f"Whom does {attacker.name} attack? Name a target.")
    check_hittable(target)
    weapon = _weapon(play, attacker, combatant, words, reserved, shooting)
    bare = take_bare(words)
    same = bool(combatant and (combatant.weapon, combatant.target) == (weapon.name, target.id))
    if combatant:
        combatant = play.change(combatant, weapon=weapon.name, target=target.id)
    defence = "undefended" if undefended else defence
    return Engagement(attacker, target, weapon, combatant, bare, defence, defence_words, die, same)


def check_hittable(target: Character) -> None:
    """Every later copy of a wounded template would start out wounded."""
    if target.kind == "template":
        raise Refusal(f"{target.name} is a template. Name one of its copies, or `spawn` one.")


def _pair(play: Play, words: Words, reserved: Sequence[str]) -> tuple[Character, Character | None]:
    def named() -> Character | None:
        if words and words.left[0].keyword in reserved:
            return None
        return take_character(play, words)

    first = named()
    versus = words.flag("vs")
    second = named()
    usual = acting(play) or play.characters.get(play.selected)
    if first and (second or versus or first is usual):
        return first, second
    if usual and (first or second or not words.phrases() or acting(play)):
        return usual, first or second
    if not first and words.phrases():
        raise nobody_called(play, words.phrases()[0])
    raise Refusal("Who attacks whom? For example: attack amy g1")


def _weapon(
    play: Play,
    attacker: Character,
    combatant: Combatant | None,
    words: Words,
    reserved: Sequence[str],
    shooting: bool,
) -> Weapon:
    carried = {each.name: each for each in attacker.weapons}
    known = {**{each.name: each for each in play.book.weapons}, **carried}
    name = ""
    if words and words.left[0].keyword not in (*reserved, *offered(play, None)):
        own = longest_match(words, lambda phrase: matching(phrase, carried))[0]
        name = take_name(words, list(carried if own else known))
    if typed := words.option("weapon"):
        name = choose(typed, carried if matching(typed, carried) else known, "weapon")
    remembered = known.get(name or (combatant.weapon if combatant else ""))
    usual = [each for each in (remembered, *carried.values(), play.book.weapons[0]) if each]
    return next((each for each in usual if shooting and not name and not each.melee), usual[0])


def hit_of(weapon: Weapon) -> Hit:
    return Hit(weapon.dc, weapon.type, weapon.piercing, weapon.stun)


def read_hit(words: Words, hit: Hit) -> Hit:
    """The GM may overrule any of a weapon's numbers."""
    dc, piercing, kind = words.number("dc", 0), words.number("pierce", 0), words.option("type")
    return Hit(
        hit.dc if dc is None else dc,
        one_of("type", kind, DAMAGE_TYPES) if kind else hit.type,
        hit.piercing if piercing is None else piercing,
        bool(words.flag("stun")) or hit.stun,
    )


def read_aim(words: Words) -> str:
    typed = words.option("at") or words.flag("head", "chest", "abdomen")
    return choose(typed, LOCATION_NAMES, "location") if typed else ""


def read_toughness(words: Words) -> str:
    typed = words.option("toughness")
    return one_of("toughness", typed, ("EN", "WP")) if typed else ""


def guarded(play: Play, blow: Blow, engagement: Engagement, melee: bool) -> Blow:
    kind = engagement.defence or (usual_defence(play, blow) if melee else "")
    if kind in ("", "undefended"):
        return blow
    blow = defended(play, blow, kind, engagement.defence_words)
    engagement.defence_words.finish()
    return blow


def slip_warning(play: Play, engagement: Engagement) -> str:
    attacker, target = engagement.attacker, engagement.target
    if attacker.id == target.id:
        return f"{attacker.name} is their own target."
    combatant = combatant_of(play, target.id)
    fallen = is_down(play, combatant) if combatant else is_helpless(play, target)
    return f"{target.name} is already out of the fight." if fallen else ""


def roll_attack(
    play: Play,
    engagement: Engagement,
    task: Task,
    blow: Blow,
    warnings: Sequence[str],
    odds: str = "",
) -> Roll:
    attacker, target, weapon = engagement.attacker, engagement.target, engagement.weapon
    slip = slip_warning(play, engagement)
    if play.previewing:
        chances = odds_of(task, play.edition).spread.chances
        outcomes = blow_odds(
            play, blow, {q: n for q, n in chances.items() if q <= min(task.needs, 4)}
        )
        guard = (blow.guard and f"{blow.defence} {blow.guard.score}") or ""
        title = joined(
            f"{attacker.name} → {target.name}", weapon.name, dc_working(play, blow), guard
        )
        data = {"outcomes": {name: str(chance) for name, chance in outcomes.items()}}
        play.foresee(
            lambda: outlook_of(
                play, task, odds or odds_text(outcomes), slip, *warnings, title=title, **data
            )
        )
    roll = throw(play, task, typed=engagement.die)
    result = "hit" if roll.success else "botch" if roll.quality is Quality.BOTCH else "miss"
    what = f"{weapon.name} at {target.name}"
    told = f"{weapon.name} at {target.public_name}"
    report(play, roll, what, result, main=True, told=told, about=[target])
    play.say(slip)
    play.data["wounds"] = 0
    return roll
