"""Changes to the roster and to sheets."""

from typing import Any

from foresight_tui.campaign import abilities
from foresight_tui.campaign.character import Character, CurrentCharacter, DecisiveCharacter
from foresight_tui.campaign.condition import all_conditions
from foresight_tui.campaign.effects import effect_text, effects_on
from foresight_tui.campaign.sheet import differences, over_limits
from foresight_tui.campaign.state import Campaign
from foresight_tui.game.characters import Added, BringIn, Edited, Remove, Spawned
from foresight_tui.text import listing
from foresight_tui.wording.report import Report, words


def sheet_data(campaign: Campaign, character: Character) -> dict[str, Any]:
    data: dict[str, Any] = {
        "name": character.name,
        "kind": character.kind,
        "notes": character.notes,
        "traits": [{"kind": t.kind, "name": t.name, "value": t.value} for t in character.traits],
        "counters": character.counters,
        "effects": [effect_text(campaign, each) for each in effects_on(campaign, character.id)],
    }
    if isinstance(character, DecisiveCharacter):
        skills = {name: skill.score for name, skill in character.skills.items()}
        return data | {
            "attributes": character.attributes,
            "skills": skills,
            "kudos": character.kudos,
        }
    names = abilities.skill_names(campaign, character)
    known = (abilities.ability_of(campaign, character, name) for name in names)
    return data | {
        "attributes": {c: abilities.attribute(character, c) for c in campaign.book.attributes},
        "skills": {each.name: {"score": each.score, "bef": each.bef} for each in known},
        "wounds": character.wounds,
        "conditions": all_conditions(campaign, character),
        "exhaustion": character.tracks if isinstance(character, CurrentCharacter) else {},
    }


@words(Added)
def added(out: Report, event: Added) -> None:
    game, new = out.game, out.who(event.who)
    if event.in_passing:
        out.say(f"{new.name} is new, with ordinary values.")
        return
    kind = {"pc": "a PC", "npc": "an NPC", "template": "a template"}[new.kind]
    details = ", ".join(differences(game, game.blank(new.id, new.name, new.kind), new, fresh=True))
    out.log(f"Added {new.name}, {kind}{f': {details}' if details else ''}.")
    out.say(*over_limits(game, new))
    out.data["name"], out.reply.focus = new.name, new.id


@words(Edited)
def edited(out: Report, event: Edited) -> None:
    game, old, new = out.game, event.old, out.who(event.old.id)
    changes = differences(game, old, new)
    if len(changes) == 1 and old.name != new.name:
        out.log(f"{old.name} is now called {new.name}.")
    elif changes:
        out.log(f"{old.name}: {', '.join(changes)}.")
    else:
        out.say(f"{old.name} is the same as before.")
    known = over_limits(game, old)
    out.say(*(warning for warning in over_limits(game, new) if warning not in known))


@words(BringIn)
def brought_in(out: Report, event: BringIn) -> None:
    out.data["names"] = names = [each.name for each in event.characters]
    new = len(names) - event.changed - event.unchanged
    counts = ((new, "new"), (event.changed, "changed"), (event.unchanged, "unchanged"))
    tally = listing(f"{n} {word}" for n, word in counts if n) or "the file lists no one"
    text = f"Imported {listing(names) or 'nobody'}: {tally}."
    if new or event.changed:
        out.log(text)
    else:
        out.say(text)


@words(Remove)
def removed(out: Report, event: Remove) -> None:
    out.log(f"Removed {listing(map(out.name, event.who))}.")


@words(Spawned)
def spawned(out: Report, event: Spawned) -> None:
    out.data["names"] = names = [out.name(copy) for copy in event.copies]
    out.log(f"From {out.name(event.template)}: {listing(names)}.")
