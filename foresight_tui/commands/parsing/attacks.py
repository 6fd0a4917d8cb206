"""The words of an attack that both ForeSight editions share."""

from collections.abc import Sequence

from msgspec.structs import replace

from foresight_tui.campaign.character import Character
from foresight_tui.campaign.combatant import ForeSightCombatant
from foresight_tui.campaign.order import acting, combatant_of
from foresight_tui.campaign.state import Campaign
from foresight_tui.campaign.values import one_of
from foresight_tui.commands.parsing.attempts import take_ability, take_bare
from foresight_tui.commands.parsing.names import (
    longest_match,
    named_character,
    nobody_called,
    take_character,
)
from foresight_tui.commands.parsing.terms import (
    TASK_KEYWORDS,
    TASK_OPTIONS,
    offered,
    take_terms,
)
from foresight_tui.commands.play import Play
from foresight_tui.commands.words import Words
from foresight_tui.errors import Refusal
from foresight_tui.game.combat.attack import Attack, Defence, Overruled, weapons_for
from foresight_tui.rules.foresight.damage import LOCATION_NAMES
from foresight_tui.rules.foresight.gear import DAMAGE_TYPES
from foresight_tui.text import choose, fold, matching, only_one

HIT_OPTIONS = ("target", "dc", "type", "pierce", "at", "toughness")
HIT_DICE = ("defence", "location", "pain", "random")  # which are the target's
ATTACK_OPTIONS = (*TASK_OPTIONS, *HIT_OPTIONS, "weapon", "who")
ATTACK_KEYWORDS = ("secret", "undefended", "stun", "build", "against")
ATTACK_DICE = {"pain": 100, "location": 10, "defence": 100}


def hittable(target: Character) -> int:
    """Every later copy of a wounded template would start out wounded."""
    if target.kind == "template":
        raise Refusal(f"{target.name} is a template. Name one of its copies, or `spawn` one.")
    return target.id


def take_parties(
    play: Play, words: Words, reserved: Sequence[str], shooting: bool = False
) -> tuple[int, int, str]:
    """Who attacks whom, with their usual weapon. Whatever is left out is as it was last time."""
    campaign = play.campaign
    start = next((n for n, word in enumerate(words.left) if word.kind == "word"), 0)
    early, words.left = words.left[:start], words.left[start:]
    attacker, target = _pair(play, words, (*reserved, *TASK_KEYWORDS))
    combatant = combatant_of(campaign, attacker.id)
    if name := words.option("target"):
        target = named_character(campaign, name)
    target = target or campaign.characters.get(combatant.target if combatant else 0)
    if target is None:
        if phrases := words.phrases():
            raise nobody_called(campaign, phrases[0])
        raise Refusal(f"Whom does {attacker.name} attack? Name a target.")
    words.left[:0] = early
    return attacker.id, hittable(target), _usual_weapon(campaign, attacker, shooting)


def _pair(play: Play, words: Words, reserved: Sequence[str]) -> tuple[Character, Character | None]:
    campaign = play.campaign

    def named() -> Character | None:
        if words and words.left[0].keyword in reserved:
            return None
        return take_character(campaign, words)

    first = named()
    versus = words.flag("vs")
    second = named()
    usual = acting(campaign) or campaign.characters.get(play.selected)
    if first and (second or versus or first is usual):
        return first, second
    if usual and (first or second or not words.phrases() or acting(campaign)):
        return usual, first or second
    if not first and words.phrases():
        raise nobody_called(campaign, words.phrases()[0])
    raise Refusal("Who attacks whom? For example: attack amy g1")


def _usual_weapon(campaign: Campaign, attacker: Character, shooting: bool = False) -> str:
    combatant = combatant_of(campaign, attacker.id)
    last = combatant.of(ForeSightCombatant).weapon if combatant else ""
    remembered = weapons_for(campaign, attacker).get(last)
    usual = [each for each in (remembered, *attacker.weapons, campaign.book.weapons[0]) if each]
    return next((each for each in usual if shooting and not each.melee), usual[0]).name


def _take_weapon(
    campaign: Campaign, attacker: Character, words: Words, reserved: Sequence[str]
) -> str:
    carried, known = [each.name for each in attacker.weapons], weapons_for(campaign, attacker)

    def find(typed: str) -> list[str]:
        """Their own come first, and `bow` will do for their Longbow."""
        ending = [name for name in carried if len(typed) > 2 and fold(name).endswith(fold(typed))]
        stocked = campaign.book.stock().matching(typed, known)
        exact = [name for name in stocked if fold(name) == fold(typed)]
        return matching(typed, carried) or exact or ending or stocked

    if typed := words.option("weapon"):
        return only_one(typed, find(typed), known, "weapon")
    length, found = longest_match(words, find)
    # `stun` is a keyword, but `stun pistol` is a weapon.
    if not found or (
        length == 1 and words.left[0].keyword in (*reserved, *offered(campaign, None))
    ):
        return ""
    typed = words.phrases()[length - 1]
    words.skip(length)
    return only_one(typed, found, known, "weapon")


def take_defence(
    campaign: Campaign, words: Words, target: int, kind: str, earlier: Defence | None = None
) -> Defence:
    """`words` may name an ability and modifiers, which add to those of the same defence."""
    same = earlier if earlier and earlier.kind == kind else Defence(kind)
    ability = ""
    if words.phrases()[:1] != ["hard"]:
        ability = take_ability(campaign, campaign.characters[target], words)
    terms = take_terms(campaign, words, target, same.terms)
    return Defence(kind, ability or same.ability, terms)


def revise_attack[A: Attack](
    play: Play, words: Words, attack: A, defences: Sequence[str], reserved: Sequence[str]
) -> A:
    """All but the attacker's own terms, which are left in `words`."""
    campaign, options = play.campaign, words.take(lambda word: word.kind == "option")
    undefended, (kind, theirs) = words.flag("undefended"), words.cut(*defences)
    words.left += options
    play.type_die(theirs.die(), "defence")
    play.type_die(words.die())
    attack = _recast(campaign, words, attack)
    weapon = _take_weapon(campaign, campaign.characters[attack.attacker], words, reserved)
    defence = attack.defence
    if undefended:
        defence = Defence("")
    elif kind:
        defence = take_defence(campaign, theirs, attack.target, kind, defence)
        theirs.finish()
    elif defence:
        defence = replace(defence, terms=take_terms(campaign, theirs, attack.target, defence.terms))
    return replace(
        attack,
        weapon=weapon or attack.weapon,
        chosen=bool(weapon) or attack.chosen,
        bare=take_bare(words) or attack.bare,
        overruled=take_overruled(words, attack.overruled),
        aimed_at=take_aim(words) or attack.aimed_at,
        toughness=take_bearer(words) or attack.toughness,
        defence=defence,
    )


def _recast[A: Attack](campaign: Campaign, words: Words, attack: A) -> A:
    """Whoever takes a place takes its dice too."""
    attacker, target, weapon = attack.attacker, attack.target, attack.weapon
    if name := words.option("target"):
        target = hittable(named_character(campaign, name))
    if name := words.option("who"):
        new = named_character(campaign, name)
        if new.id != attacker and new.id in replace(attack, target=target).targets:
            raise Refusal(f"{new.name} is a target of that attack, and made no roll in it.")
        if new.id != attacker and not (attack.chosen and weapon in weapons_for(campaign, new)):
            weapon = _usual_weapon(campaign, new, attack.needs_a_shot(campaign))
        attacker = new.id
    if attacker not in campaign.characters or target not in campaign.characters:
        raise Refusal("One of the two in that attack has been removed.")
    dice = attack.dice.handed_over({attack.attacker: attacker}, ("main", "fumble", "toughness"))
    dice = dice.handed_over({attack.target: target}, HIT_DICE)
    return replace(attack, attacker=attacker, target=target, weapon=weapon, dice=dice)


def take_overruled(words: Words, earlier: Overruled) -> Overruled:
    dc, piercing, kind = words.number("dc", 0), words.number("pierce", 0), words.option("type")
    return Overruled(
        earlier.dc if dc is None else dc,
        one_of("type", kind, DAMAGE_TYPES) if kind else earlier.type,
        earlier.piercing if piercing is None else piercing,
        bool(words.flag("stun")) or earlier.stun,
    )


def take_aim(words: Words) -> str:
    typed = words.option("at") or words.flag("head", "chest", "abdomen")
    return choose(typed, LOCATION_NAMES, "location") if typed else ""


def take_bearer(words: Words) -> str:
    """The attribute that takes the pain."""
    typed = words.option("toughness")
    return one_of("toughness", typed, ("EN", "WP")) if typed else ""
