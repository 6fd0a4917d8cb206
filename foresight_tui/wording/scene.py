"""Pins, surroundings, house rules and saved tasks."""

from foresight_tui.campaign.state import Campaign
from foresight_tui.game.scene import Forget, Pin, Remember, SaveTask, SetHouseRules, SetSurroundings
from foresight_tui.rules.foresight.skills import FAMILIARITY_SLOTS
from foresight_tui.rules.ruleset import Feature
from foresight_tui.text import listing, signed
from foresight_tui.wording.report import Report, words

# Each house rule's field, and the rule sets that have it.
HOUSE_RULES = {
    "free-reaction": ("first_reaction_free", Feature.ROUNDS),
    "reroll-initiative": ("initiative_every_round", Feature.ROUNDS),
    "pain": ("pain_bands", Feature.EXHAUSTION),
    "death": ("death", Feature.QUALITY),
    "seduction": ("seduction", Feature.QUALITY),
    "open-order": ("open_order", Feature.NOTHING),
    "typed-dice": ("typed_dice", Feature.NOTHING),
}


def house_rules(campaign: Campaign) -> dict[str, str]:
    shown = {}
    for name, (field, need) in HOUSE_RULES.items():
        if campaign.offers(need):
            value = getattr(campaign.scene.house, field)
            if isinstance(value, bool):
                shown[name] = "on" if value else "off"
            elif isinstance(value, tuple):
                shown[name] = "/".join(map(str, value))
            else:
                shown[name] = str(value or campaign.book.track.death)
    return shown


@words(SetHouseRules)
def house_rules_set(out: Report, event: SetHouseRules) -> None:
    rules = " ".join(f"{name}={value}" for name, value in house_rules(out.game).items())
    out.say(f"House rules: {rules}")


@words(Pin)
def pinned(out: Report, event: Pin) -> None:
    pins = [f"{pin.name} {signed(pin.value)}" for pin in event.pins]
    out.say(f"Pinned to the scene: {listing(pins) or 'nothing'}.")


@words(SetSurroundings)
def surroundings_set(out: Report, event: SetSurroundings) -> None:
    shown = [f"{of} {slot} ({FAMILIARITY_SLOTS[of][slot]})" for of, slot in event.slots.items()]
    out.say(
        f"The scene is {listing(shown)}." if shown else "No slot is named, so G, T and E are 2."
    )


@words(SaveTask)
def task_saved(out: Report, event: SaveTask) -> None:
    out.say(f"Saved as {event.name}. `task {event.name}` rolls it.")


@words(Remember)
def remembered(out: Report, event: Remember) -> None:
    named = (f"{each.name} {signed(each.value)}" for each in event.modifiers)
    out.afterword.append(f"Remembered: {listing(dict.fromkeys(named))}.")


@words(Forget)
def forgotten(out: Report, event: Forget) -> None:
    out.say(f"Forgot {event.name}.")
