"""The 1986 action list: doing, holding and declaring."""

from math import ceil

from msgspec.structs import replace

from foresight_tui.campaign.abilities import ability_of, bare_task
from foresight_tui.campaign.character import Character, put_named
from foresight_tui.campaign.condition import conditions
from foresight_tui.campaign.fight import Combatant
from foresight_tui.campaign.order import acting, combatant_of, is_down, members
from foresight_tui.campaign.values import one_of, whole
from foresight_tui.commands.combat import pulse
from foresight_tui.commands.combat.field import in_play
from foresight_tui.commands.combat.initiative import order_by_speed
from foresight_tui.commands.combat.turns import advance, fight_data, no_fight, take_member
from foresight_tui.commands.core.composing import dress
from foresight_tui.commands.core.naming import or_default, take_character, take_name
from foresight_tui.commands.core.play import Play
from foresight_tui.commands.core.registry import Key, command
from foresight_tui.commands.core.rollers import take_ability
from foresight_tui.commands.core.rolling import outlook_of, report, throw
from foresight_tui.commands.core.words import Words, plain_words
from foresight_tui.errors import Refusal
from foresight_tui.rules.foresight.gear import Weapon
from foresight_tui.rules.foresight.pulses import (
    ACTIONS,
    MOVE_METRES,
    POSTURES,
    UNJAM_BAR,
    USUAL_MOVE,
    Action,
    handling,
)
from foresight_tui.rules.ruleset import Feature
from foresight_tui.text import figure, fold, listing, quote

_BY_ATTACK = ("fire", "burst", "attack", "parry", "dodge")
DOABLE = tuple(name for name in ACTIONS if name not in _BY_ATTACK)
HOLDABLE = tuple(name for name, action in ACTIONS.items() if action.held_for)
_PLAINLY = {"kneel": "drop kneeling", "stand": "rise"}
_FIGHTING = {"needs": Feature.PULSES, "unavailable": no_fight, "shows": "combat"}


def _next_action(words: Words, names: tuple[str, ...]) -> str:
    if name := take_name(words, names):
        return name
    if words and words.left[0].keyword in _BY_ATTACK:
        raise Refusal("`attack` shoots and strikes, and `hold` buys a parry or a dodge.")
    typed = f"{quote(words.left[0].typed)} is not one of them" if words else "Name one"
    raise Refusal(f"The actions are {listing(names, most=20)}. {typed}.")


def _wrap_up(
    play: Play, character: Character, done: list[str], warnings: list[str], secret: bool = False
) -> None:
    combatant = combatant_of(play, character.id)
    assert combatant
    left, deeds = pulse.points_left(play, combatant), ", ".join(done)
    points = f" · {figure(left)} AP left" if pulse.has_pulse(play, combatant) else ""
    public = "" if secret else f"{character.public_name}: {deeds}"
    play.log(f"{character.name}: {deeds}{points}", public, [character])
    play.say(*dict.fromkeys(warnings))
    play.data.update(fight_data(play), ap=left)


@command(
    "do [WHO] ACTION …",
    f"Spend AP or a pulse: {', '.join(DOABLE)}. Aim takes a target, drop `kneeling`, move `5m`, "
    "and draw a weapon.",
    keys=(Key("w", "do", "combat", "{who} "),),
    keywords=(*DOABLE, "kneeling"),
    **_FIGHTING,
)
def do(play: Play, words: Words) -> None:
    words.left = plain_words(" ".join(_PLAINLY.get(w.keyword, w.typed) for w in words.left))
    combatant, character = take_member(play, words, DOABLE)
    done: list[str] = []
    warnings: list[str] = []
    while words or not done:
        name = _next_action(words, DOABLE)
        character, combatant = play.characters[character.id], play.all(Combatant)[combatant.id]
        action, times, detail = ACTIONS[name], 1, ""
        if name in ("draw", "cache", "reload"):
            weapon = _in_hand(character, combatant, words, loading=name == "reload")
            action = _handle(play, character, combatant, name, weapon)
            detail = f" {weapon.name}" + f" ({action.pulses} pulses)" * (action.pulses > 1)
        elif name in ("aim", "bead"):
            detail = _sight(play, combatant, name, words)
        elif name in ("drop", "rise"):
            detail = _change_posture(play, combatant, name, words)
        elif name in ("move", "combat move"):
            metres, times = _move(play, combatant, name, words)
            detail = f" {metres}m"
        done.append(name + detail)
        for _ in range(times):
            warnings += pulse.take(play, character, name, action)
    _wrap_up(play, character, done, warnings)


def _in_hand(
    character: Character, combatant: Combatant | None, words: Words, loading: bool
) -> Weapon:
    carried = {each.name: each for each in character.weapons}
    if not carried:
        raise Refusal(f"{character.name} carries no weapon. `set NAME weapon=pistol` gives one.")
    named = "" if words and words.left[0].keyword in ACTIONS else take_name(words, list(carried))
    held = carried.get(named or (combatant.weapon if combatant else "")) or character.weapons[0]
    guns = (each for each in (held, *character.weapons) if loading and not named and each.ammo)
    return next(guns, held)


def _handle(
    play: Play, character: Character, combatant: Combatant, name: str, weapon: Weapon
) -> Action:
    if name == "reload":
        return _load(play, character, weapon)
    play.change(combatant, weapon=weapon.name if name == "draw" else "", aimed_at=0)
    return handling(weapon.draw)


def _load(play: Play, character: Character, weapon: Weapon) -> Action:
    if not weapon.ammo:
        raise Refusal(f"{weapon.name} takes no ammunition.")
    play.change(character, weapons=put_named(character.weapons, replace(weapon, fired=0)))
    return handling(weapon.reload)


def _sight(play: Play, combatant: Combatant, name: str, words: Words) -> str:
    target = None if words and words.left[0].keyword in DOABLE else take_character(play, words)
    mark = target.id if target else 0
    if name == "bead":
        mark = mark or combatant.aimed_at
        if combatant.previous in ("aim", "bead"):
            aimed = combatant.aimed_at in (0, mark)
        else:
            aimed = pulse.just_fired(combatant) and 0 < mark == combatant.aimed_at
        play.say("" if aimed else "A bead needs a target that is already aimed at.")
    play.change(combatant, aimed_at=mark)
    if target and target.id != combatant.target:
        play.change(combatant, target=target.id, metres=None)
    return f" at {target.public_name}" if target and not target.hidden else ""


def _change_posture(play: Play, combatant: Combatant, name: str, words: Words) -> str:
    usual = "prone" if name == "drop" else "standing"
    posture = words.word() if words and words.left[0].keyword in POSTURES else usual
    return f" to {play.change(combatant, posture=one_of('posture', posture, POSTURES)).posture}"


def _move(play: Play, combatant: Combatant, name: str, words: Words) -> tuple[int, int]:
    """How far they go, and how many of this action that takes."""
    stride = MOVE_METRES.get(play.scene.surroundings.get("G", ""), USUAL_MOVE)
    if name == "combat move" or combatant.posture == "prone":
        stride = 1
    metres = stride
    if words and words.left[0].keyword[:1].isdigit():
        metres = whole("A move in metres", words.word().lower().removesuffix("m"), 1, 99)
    play.change(combatant, moved=combatant.moved + metres)
    return metres, ceil(metres / stride)


@command(
    "hold [WHO] ACTION …",
    f"Buy opportunity actions, which last until their next pulse: {', '.join(HOLDABLE)}.",
    keys=(Key("p", "hold", "combat", "{who} "),),
    keywords=HOLDABLE,
    **_FIGHTING,
)
def hold(play: Play, words: Words) -> None:
    combatant, character = take_member(play, words, HOLDABLE)
    names: list[str] = []
    warnings = [f"{character.name} is {state}." for state in conditions(play, character)]
    if not pulse.has_pulse(play, combatant):
        warnings.append(f"It is not {character.name}'s pulse. What is held lapses at the next.")
    while words or not names:
        names.append(name := _next_action(words, HOLDABLE))
        cost = replace(ACTIONS[name], points=ACTIONS[name].held_for)
        warnings += pulse.pay(play, character, name, cost)
    play.change(combatant, held=(*combatant.held, *names))
    done = [f"holds {', '.join(names)}"]
    _wrap_up(play, character, done, warnings, secret=character.kind != "pc")


@command(
    "declare [WHO | SIDE] TEXT",
    "Note what someone has announced for this turn. `draw` in it lowers their speed at once.",
    keys=(Key("s", "declare", "combat", "{who} ", firm=True),),
    **_FIGHTING,
)
def declare(play: Play, words: Words) -> None:
    name, declarers = _take_declarers(play, words)
    intent = words.text()
    play.log(f"{name} declares: {intent or 'nothing'}")
    for combatant, character in declarers:
        play.change(combatant, intent=intent, delay=_draw_delay(character, intent))
        _keep_order(play, combatant)
    _pass_to_the_fastest(play)
    play.data.update(fight_data(play))


def _take_declarers(play: Play, words: Words) -> tuple[str, list[tuple[Combatant, Character]]]:
    fight = in_play(play)
    for index, side in enumerate(fight.sides):
        if fold(side.name) in map(fold, words.phrases()):
            words.skip([*map(fold, words.phrases())].index(fold(side.name)) + 1)
            return side.name, [(c, who) for c, who in members(play, fight) if c.side == index]
    combatant, character = take_member(play, words, tuple(ACTIONS))
    return character.name, [(combatant, character)]


def _draw_delay(character: Character, intent: str) -> int:
    said = set(intent.lower().replace(",", " ").split())
    if said.isdisjoint(("draw", "draws")) or not character.weapons:
        return 0
    named = (each for each in character.weapons if said & set(each.name.lower().split()))
    return handling(next(named, character.weapons[0]).draw).points


def _keep_order(play: Play, before: Combatant) -> None:
    """Only a change of speed moves anyone, so that a place given by the GM is kept."""
    after = play.all(Combatant)[before.id]
    was, now = (pulse.speed_and_points(play, each)[0] - each.delay for each in (before, after))
    if was != now:
        order_by_speed(play, [before.id])


def _pass_to_the_fastest(play: Play) -> None:
    """A pulse in which nothing has been done yet goes to whoever is now ahead of it."""
    fight = in_play(play)
    holder = play.all(Combatant).get(fight.turn)
    if holder is None or holder.actions:
        return
    ahead = (play.all(Combatant)[id_] for id_ in fight.order[: fight.order.index(holder.id)])
    if any(each.reached < fight.round and not is_down(play, each) for each in ahead):
        play.change(holder, reached=fight.round - 1)
        advance(play)


@command(
    "fraction [WHO] speed | ap",
    "Choose which one a half point of speed rounds up. It is the AP unless you say.",
    keywords=("speed", "ap"),
    **_FIGHTING,
)
def fraction(play: Play, words: Words) -> None:
    choice = one_of("fraction", words.flag("speed", "ap"), ("speed", "ap"))
    combatant, character = take_member(play, words)
    changed = play.change(combatant, favours_order=choice == "speed")
    speed, points = pulse.speed_and_points(play, changed)
    play.say(f"{character.name} acts at {figure(speed - changed.delay)} with {points} AP.")
    _keep_order(play, combatant)
    _pass_to_the_fastest(play)
    play.data.update(fight_data(play), speed=speed - changed.delay, ap=points)


def _take_gunner(play: Play, words: Words) -> Character:
    return or_default(play, take_character(play, words) or acting(play), play.selected)


@command(
    "reload [WHO] [WEAPON]",
    "Fill a weapon again, in a fight or out of one.",
    "reload teo carbine",
    needs=Feature.PULSES,
)
def reload(play: Play, words: Words) -> None:
    character = _take_gunner(play, words)
    weapon = _in_hand(character, combatant_of(play, character.id), words, loading=True)
    action = _load(play, character, weapon)
    play.log(f"{character.name} reloads {weapon.name}.")
    play.say(*pulse.take(play, character, "reload", action))


@command(
    "unjam [WHO] [WEAPON] [repair] [=DIE]",
    "Clear a jam: as long as a reload, and QR3 or better on the weapon's skill.",
    needs=Feature.PULSES,
    syntax="roll",
    previews=True,
    amends=True,
)
def unjam(play: Play, words: Words) -> None:
    die = words.die()
    character = _take_gunner(play, words)
    jammed = {each.name: each for each in character.weapons if each.jammed}
    if not jammed:
        raise Refusal(f"{character.name} has no jammed weapon.")
    weapon = jammed[take_name(words, list(jammed)) or next(iter(jammed))]
    ability = ability_of(play, character, take_ability(play, character, words) or weapon.skill)
    task = dress(play, replace(bare_task(play, character, ability), needs=UNJAM_BAR), words)
    play.foresee(lambda: outlook_of(play, task))
    roll = throw(play, task, typed=die)
    result = "cleared" if roll.success else "still jammed"
    report(play, roll, f"clear {weapon.name}", result, main=True)
    weapon = replace(weapon, jammed=not roll.success)
    play.change(character, weapons=put_named(character.weapons, weapon))
    if ability.name == "Repair" and not pulse.knows(character, "Weapon Systems"):
        play.say(f"{character.name} lacks the Weapon Systems field, which Repair needs here.")
    play.say(*pulse.take(play, character, "unjam", handling(weapon.reload)))
