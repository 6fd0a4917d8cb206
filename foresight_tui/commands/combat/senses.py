"""Pain rolls, and the rolls to get over them."""

from msgspec.structs import replace

from foresight_tui.campaign.abilities import toughness_task
from foresight_tui.campaign.character import Character
from foresight_tui.campaign.condition import is_helpless
from foresight_tui.campaign.order import combatant_of
from foresight_tui.campaign.players import shows_numbers
from foresight_tui.commands.combat import pulse
from foresight_tui.commands.core.composing import dress
from foresight_tui.commands.core.play import Play
from foresight_tui.commands.core.rolling import outlook_of, report, throw
from foresight_tui.commands.core.words import Words
from foresight_tui.rules.foresight import wounds
from foresight_tui.rules.foresight.wounds import CRITICAL, INCAPACITATED, Senses
from foresight_tui.rules.ruleset import Feature

_PAIN = {
    "clear": "shrugs it off",
    "shaken": "Shaken",
    "stunned": "Stunned",
    "unconscious": "faints",
}
UNABLE = "unable"
_RECOVERIES = {
    "conscious": "roll to stay conscious",
    "stunned": "roll to recover from stun",
    "unconscious": "roll to come round",
    "act": "roll to act",
    "shaken": "roll to steady",
}


def feels_pain(play: Play, character: Character) -> bool:
    return not (
        character.machine or character.senses == "unconscious" or is_helpless(play, character)
    )


def pain_roll(
    play: Play, character: Character, location: str, secret: bool, ability: str = ""
) -> None:
    question = f"{character.name}'s pain roll"
    if not feels_pain(play, character) or play.waits_for(
        "pain", character, question, detail=location, secret=secret, ability=ability
    ):
        return
    task = replace(toughness_task(play, character, ability), secret=secret)
    play.foresee(lambda: outlook_of(play, task, title=question))
    roll = throw(play, task, "pain")
    if play.offers(Feature.EXHAUSTION):
        senses = wounds.after_pain(roll.quality, play.scene.house.pain_bands)
        result = _PAIN[senses]
    else:
        senses = wounds.after_pain_1986(roll.quality)
        result = _PAIN[senses] + _stagger(play, character, senses, location)
    play.change(character, senses=wounds.worse(character.senses, senses))
    report(play, roll, "pain roll", result)


def _stagger(play: Play, character: Character, senses: Senses, location: str) -> str:
    if senses == "clear":
        return ""
    dropped = f", drops what the {location} holds" * location.endswith("arm")
    if senses != "unconscious" and not location.endswith("leg"):
        return dropped
    if combatant := combatant_of(play, character.id):
        play.change(combatant, posture="prone")
    return f"{dropped}, falls prone"


def recoveries_due(play: Play, character: Character) -> list[str]:
    """The rolls that open a turn."""
    if character.machine or is_helpless(play, character):
        return []
    if not play.offers(Feature.EXHAUSTION):
        return [character.senses] if character.senses != "clear" else []
    if character.senses == "unconscious":
        return []
    due = ["conscious"] * (character.wounds >= CRITICAL)
    if character.senses == "stunned":
        return [*due, "stunned"]
    return due + ["act"] * (character.wounds == INCAPACITATED)


def recovery_roll(play: Play, character: Character, kind: str, words: Words | None = None) -> None:
    character = play.characters[character.id]
    if kind not in recoveries_due(play, character) and not kind == character.senses == "shaken":
        return
    if play.waits_for(
        "recovery", character, f"{character.name}'s {_RECOVERIES[kind]}", detail=kind
    ):
        return
    task = toughness_task(play, character, words.flag("en", "wp").upper() if words else "")
    if play.offers(Feature.STAMINA):
        task = replace(task, needs=int(wounds.recovery_bar_1986(character.senses)))
    task = dress(play, task, words or Words())
    play.foresee(lambda: outlook_of(play, task, title=f"{character.name} · {_RECOVERIES[kind]}"))
    roll, senses = throw(play, task, "recovery"), character.senses
    if kind == "act":
        result = "may act" if roll.success else "cannot act this turn"
        if not roll.success and (held_back := combatant_of(play, character.id)):
            play.change(held_back, actions=(UNABLE,))
    elif kind == "conscious":
        senses, result = (
            (senses, "stays conscious") if roll.success else ("unconscious", "passes out")
        )
    else:
        if kind == "stunned" and play.offers(Feature.EXHAUSTION):
            senses = wounds.after_stun(roll.quality)
        elif roll.success:
            senses = "clear"
        result = {"clear": "recovers", "shaken": "Shaken", "unconscious": "knocked out"}.get(
            senses, ""
        )
        result = f"still {senses.capitalize()}" if senses == character.senses else result
    play.change(character, senses=senses)
    # That an NPC has to roll for these would tell the players its wound level.
    telling = kind in ("act", "conscious") and not shows_numbers(character)
    report(
        play,
        roll,
        _RECOVERIES[kind],
        result,
        main=words is not None,
        public="" if telling else None,
    )
    combatant = combatant_of(play, character.id) if play.offers(Feature.PULSES) else None
    if combatant and pulse.has_pulse(play, combatant):
        # In 1986 the attempt takes the whole pulse, however it turns out.
        play.change(combatant, spent=pulse.speed_and_points(play, combatant)[1])
