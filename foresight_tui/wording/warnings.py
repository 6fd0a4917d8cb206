"""We warn and never forbid."""

from foresight_tui.campaign.condition import conditions
from foresight_tui.campaign.state import Campaign
from foresight_tui.game.events import Warned
from foresight_tui.text import count

_WARNINGS = {
    "spoiled": "The last try was a QR10: that approach is spoiled.",
    "unfit": "{name} is {state}.",
    "needs help": "{name}'s {what} {number} needs outside help. Add `helped`.",
    "a machine": "{name} is a machine, which cannot be talked round.",
    "not wounded": "{name} is not wounded.",
    "already stable": "{name} has had first aid for this injury. More can only do harm.",
    "at worst": "{name}'s worst level is the present one. Treat the wound itself.",
    "no longer needed": "That roll is no longer needed.",
    # Fights.
    "nobody can act": "Everyone is down or gone, so nobody can act. `end` closes the fight.",
    "own target": "{name} is their own target.",
    "already out": "{name} is already out of the fight.",
    "unable": "{name} failed the roll to act.",
    "action taken": "{name} has already taken a {what} action.",
    "one action": "{name} is Shaken, and has only one action.",
    "not waiting": "{name} was not waiting.",
    "chase over": "The quarry was already {what}.",
    "wrecked": "{name} is too badly damaged to go on.",
    # The 1986 turn.
    "kneeling": "{name} is kneeling, which allows no {what}.",
    "prone": "{name} is prone, which allows no {what}.",
    "none held": "{name} had no {what} held.",
    "free drop": "It is not {name}'s pulse, so the drop is free only on being shot.",
    "no pulse": "It is not {name}'s pulse.",
    "no pulse, none held": "It is not {name}'s pulse, and no {what} was held.",
    "held early": "It is not {name}'s pulse. What is held lapses at the next.",
    "whole pulse": "{name} is overspending: {what} takes a whole pulse.",
    "overspent": "{name} is overspending: that takes {number} AP of {limit}.",
    "evading": "{name} is evading, and should only move and turn.",
    "too many": "{name} may buy {what} only {limit} times in a pulse.",
    "busy": "{name} is {doing} until turn {number}.",
    "no further blow": "{name} has no further blow with {what} in this pulse.",
    "no further punch": "{name} has no further blow with the body in this pulse.",
    "unarmed parry": "{name} lacks the Defensive field, which an unarmed parry needs.",
    "parry from behind": "A blow from behind cannot be parried by the book.",
    "not lethal": "{name} lacks the Lethal field.",
    "bead unaimed": "A bead needs a target that is already aimed at.",
    "rounds left": "{what} has {rounds} left.",
    "jammed": "{what} is jammed.",
    "no weapon systems": "{name} lacks the Weapon Systems field, which Repair needs here.",
    "no defence to a shot": "By the book, there is no {what} against a shot.",
    "wild shot": "The shot hits the wrong thing, or wrecks the weapon.",
    "no distance": "No distance is given, so range counts for nothing. Add one, such as 10m.",
    "same distance": "At {what}, as before.",
    "same profile": "As before: {what}.",
    "thrown away": "{what} has left {name}'s hand. Where it lies is left to you.",
    "not for throwing": "{what} has no ranges of its own, so long range is ½ST to ST.",
    "unprepared": "A {what} takes a pulse to prepare first: `do prepare`.",
    "none left": "{name} has no {what} left.",
    # Procedures.
    "left the roster": "{what} has left the roster, so this uses ordinary values.",
    "lacks field": "{name} lacks the field {what}.",
    "lacks skill": "{name} has no skill called {what}.",
    "detected": "The last try was detected, so by the book there is no other.",
    "ended": "By the book, the QR10 ended this for {what}.",
    "no design": "Nobody has a design called {what}, so it is of a standard one.",
}
DOING = {"draw": "drawing", "cache": "caching", "reload": "reloading", "unjam": "unjamming"}


def warning(campaign: Campaign, event: Warned) -> str:
    character = campaign.characters.get(event.who)
    return _WARNINGS[event.reason].format(
        name=character.name if character else "The roller",
        state=", ".join(conditions(campaign, character)) if character else "",
        what=event.what,
        doing=DOING.get(event.what),
        number=event.number,
        rounds=count(event.number, "round"),
        limit=event.limit,
    )
