"""The 1986 action list: doing, holding and declaring."""

from msgspec.structs import replace

from foresight_tui.campaign.abilities import ability_of, bare_task
from foresight_tui.campaign.character import Character, put_named
from foresight_tui.campaign.fight import Combatant
from foresight_tui.campaign.order import combatant_of
from foresight_tui.campaign.values import one_of, whole
from foresight_tui.commands.combat import pulse
from foresight_tui.commands.combat.initiative import in_play, order_by_speed
from foresight_tui.commands.combat.turns import advance, fight_data, no_fight, take_member
from foresight_tui.commands.core.composing import dress, take_ability
from foresight_tui.commands.core.naming import take_character, take_name
from foresight_tui.commands.core.play import Play
from foresight_tui.commands.core.registry import Key, command
from foresight_tui.commands.core.rolling import outlook_of, report, throw
from foresight_tui.commands.core.words import Words
from foresight_tui.errors import Refusal
from foresight_tui.rules.foresight.gear import Weapon
from foresight_tui.rules.foresight.pulses import ACTIONS, MOVE_METRES, USUAL_MOVE, Action, handling
from foresight_tui.rules.ruleset import Feature
from foresight_tui.text import figure, listing, quote

_BY_ATTACK = ("fire", "burst", "attack", "parry", "dodge")
DOABLE = tuple(name for name in ACTIONS if name not in _BY_ATTACK)
HOLDABLE = tuple(name for name, action in ACTIONS.items() if action.held_for)
_FIGHTING = {"needs": Feature.PULSES, "unavailable": no_fight, "shows": "combat"}


def _in_hand(play: Play, character: Character, combatant: Combatant, words: Words) -> Weapon:
    carried = {each.name: each for each in character.weapons}
    if not carried:
        raise Refusal(f"{character.name} carries no weapon. `set NAME weapon=pistol` gives one.")
    named = "" if words and words.left[0].keyword in ACTIONS else take_name(words, list(carried))
    return carried.get(named or combatant.weapon) or character.weapons[0]


def _next_action(words: Words, names: tuple[str, ...]) -> str:
    if name := take_name(words, names):
        return name
    typed = f"{quote(words.left[0].typed)} is not one of them" if words else "Name one"
    raise Refusal(f"The actions are {listing(names, most=20)}. {typed}.")


def _wrap_up(
    play: Play, character: Character, done: list[str], warnings: list[str], secret: bool
) -> None:
    combatant = combatant_of(play, character.id)
    assert combatant
    left = pulse.points_left(play, combatant)
    public = "" if secret else f"{character.public_name}: {', '.join(done)}"
    play.log(f"{character.name}: {', '.join(done)} · {figure(left)} AP left", public, [character])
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
    combatant, character = take_member(play, words, DOABLE)
    done: list[str] = []
    warnings: list[str] = []
    while words or not done:
        name, action = _next_action(words, DOABLE), None
        character, combatant = play.characters[character.id], play.all(Combatant)[combatant.id]
        if name in ("draw", "cache", "reload"):
            weapon = _in_hand(play, character, combatant, words)
            action = _handle(play, character, combatant, name, weapon)
            done.append(
                f"{name} {weapon.name}" + f" ({action.pulses} pulses)" * (action.pulses > 1)
            )
        else:
            done.append(name + _carry_out(play, combatant, name, words))
        warnings += pulse.take(play, character, name, action)
    _wrap_up(play, character, done, warnings, secret=False)


def _handle(
    play: Play, character: Character, combatant: Combatant, name: str, weapon: Weapon
) -> Action:
    if name == "reload":
        play.change(character, weapons=put_named(character.weapons, replace(weapon, fired=0)))
        return handling(weapon.reload)
    play.change(combatant, weapon=weapon.name if name == "draw" else "", aimed_at=0)
    return handling(weapon.draw)


def _change_speed(play: Play, combatant: Combatant) -> None:
    """Until they have done something, a slower place in the order gives up their pulse."""
    order_by_speed(play, [combatant.id])
    fight = in_play(play)
    untouched = not play.all(Combatant)[combatant.id].actions
    if fight.turn == combatant.id and untouched:
        play.change(combatant, reached=fight.round - 1)
        advance(play)


def _carry_out(play: Play, combatant: Combatant, name: str, words: Words) -> str:
    following = words.left[0].keyword if words else ""
    if name in ("aim", "bead"):
        target = None if following in DOABLE else take_character(play, words)
        play.change(
            combatant,
            aimed_at=target.id if target else 0,
            target=target.id if target else combatant.target,
        )
        return f" at {target.public_name}" if target and not target.hidden else ""
    if name in ("drop", "rise"):
        usual = "prone" if name == "drop" else "standing"
        posture = words.word().lower() if following in ("kneeling", "prone", "standing") else usual
        play.change(
            combatant, posture=one_of("posture", posture, ("kneeling", "prone", "standing"))
        )
        return f" to {posture}"
    if name in ("move", "combat move"):
        metres = MOVE_METRES.get(play.scene.surroundings.get("G", ""), USUAL_MOVE)
        if name != "move" or combatant.posture == "prone":
            metres = 1
        if following[:1].isdigit():
            metres = whole("A distance", words.word().lower().removesuffix("m"), 0)
        play.change(combatant, moved=combatant.moved + metres)
        return f" {metres}m"
    return ""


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
    warnings = []
    while words or not names:
        names.append(name := _next_action(words, HOLDABLE))
        cost = replace(ACTIONS[name], points=ACTIONS[name].held_for)
        warnings += pulse.pay(play, character, name, cost)
    play.change(combatant, held=(*combatant.held, *names))
    _wrap_up(play, character, [f"holds {name}" for name in names], warnings, character.kind != "pc")


@command(
    "declare [WHO] TEXT",
    "Note what someone has announced for this turn. `draw` in it lowers their speed at once.",
    keys=(Key("s", "declare", "combat", "{who} "),),
    **_FIGHTING,
)
def declare(play: Play, words: Words) -> None:
    combatant, character = take_member(play, words, tuple(ACTIONS))
    intent = words.text()
    play.change(combatant, intent=intent)
    play.log(f"{character.name} declares: {intent or 'nothing'}")
    if "draw" in intent.lower().split() and character.weapons:
        named = [
            w
            for w in character.weapons
            if set(w.name.lower().split()) & set(intent.lower().split())
        ]
        play.change(combatant, delay=handling((*named, *character.weapons)[0].draw).points)
        _change_speed(play, combatant)
    play.data.update(fight_data(play))


@command(
    "fraction [WHO] speed | ap",
    "Choose which one a half point of speed rounds up. It is the AP unless you say.",
    keywords=("speed", "ap"),
    **_FIGHTING,
)
def fraction(play: Play, words: Words) -> None:
    choice = one_of("fraction", words.flag("speed", "ap"), ("speed", "ap"))
    combatant, character = take_member(play, words)
    combatant = play.change(combatant, favours_order=choice == "speed")
    _change_speed(play, combatant)
    speed, points = pulse.speed_and_points(play, combatant)
    play.say(f"{character.name} acts at {figure(speed)} with {points} AP.")


@command(
    "unjam [WHO] [WEAPON] [repair] [=DIE]",
    "Clear a jam: as long as a reload, and QR3 or better on the weapon's skill.",
    syntax="roll",
    previews=True,
    amends=True,
    **_FIGHTING,
)
def unjam(play: Play, words: Words) -> None:
    die = words.die()
    _, character = take_member(play, words)
    jammed = {each.name: each for each in character.weapons if each.jammed}
    if not jammed:
        raise Refusal(f"{character.name} has no jammed weapon.")
    weapon = jammed[take_name(words, list(jammed)) or next(iter(jammed))]
    ability = ability_of(play, character, take_ability(play, character, words) or weapon.skill)
    task = dress(play, replace(bare_task(play, character, ability), needs=3), words)
    play.foresee(lambda: outlook_of(play, task))
    roll = throw(play, task, typed=die)
    report(
        play, roll, f"clear {weapon.name}", "cleared" if roll.success else "still jammed", main=True
    )
    play.change(
        character, weapons=put_named(character.weapons, replace(weapon, jammed=not roll.success))
    )
    play.say(*pulse.take(play, character, "reload", handling(weapon.reload)))
