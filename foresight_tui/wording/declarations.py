"""What the sides of a 1986 fight have announced, in full, and who is next."""

from collections.abc import Sequence
from typing import Any

from foresight_tui.campaign.character import Character
from foresight_tui.campaign.order import is_down, members
from foresight_tui.campaign.state import Campaign
from foresight_tui.game.combat.first.declarations import (
    Declare,
    Declared,
    Declaring,
    declarations,
    next_to_declare,
)
from foresight_tui.text import listing
from foresight_tui.wording.reply import Outlook
from foresight_tui.wording.report import Report, words


def speakers(campaign: Campaign, group: Sequence[Character]) -> str:
    """By their side's name, where they are several and all that is left of it."""
    fight, ids = campaign.fight, {each.id for each in group}
    if fight and len(ids) > 1:
        able = [c for c, who in members(campaign, fight) if not is_down(campaign, c, who)]
        sides = {c.side for c in able if c.who in ids}
        if len(sides) == 1 and all(c.who in ids for c in able if c.side in sides):
            return fight.sides[sides.pop()].name
    return listing(each.name for each in group)


def intents_of(campaign: Campaign, side: Declared) -> list[str]:
    return [f"{speakers(campaign, group)}: {intent}" for intent, group in side.intents.items()]


def so_far(campaign: Campaign) -> list[str]:
    assert campaign.fight
    lines = []
    for side in declarations(campaign):
        silent = (
            f", still to declare: {listing(c.name for c in side.silent)}" if side.silent else ""
        )
        lines.append(f"{campaign.fight.sides[side.side].name} (QR{side.quality}){silent}")
        lines += [f"  {line}" for line in intents_of(campaign, side)]
    return lines or ["Nobody declares until every side has rolled Initiative."]


def declarations_data(campaign: Campaign) -> dict[str, Any]:
    said = (pair for side in declarations(campaign) for pair in side.intents.items())
    return {
        "declared": {each.name: intent for intent, group in said for each in group},
        "declares_next": [each.name for each in next_to_declare(campaign)],
    }


@words(Declaring)
def declaring(out: Report, event: Declaring) -> Outlook:
    name = speakers(out.game, [*map(out.who, event.who)])
    title = f"{name} to declare" if name else "Declarations"
    return Outlook(title, lines=so_far(out.game), data=declarations_data(out.game))


@words(Declare)
def declared(out: Report, event: Declare) -> None:
    name = speakers(out.game, [*map(out.who, event.draws)])
    out.log(f"{name} declares: {event.intent or 'nothing'}")
    if due := next_to_declare(out.game):
        out.say(f"Next to declare: {speakers(out.game, due)}.")
    elif declarations(out.game):
        out.say("Everyone has declared.")
    out.data.update(declarations_data(out.game))
