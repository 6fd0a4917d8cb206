"""A fight's course: who is in it, initiative, rounds and its end."""

from typing import Any

from foresight_tui.campaign.fight import Fight
from foresight_tui.campaign.order import acting, declaration_order, members
from foresight_tui.campaign.state import Campaign
from foresight_tui.game.combat.fights import FightEnded, Paused, Resume
from foresight_tui.game.combat.first.initiative import DeclarationsDue
from foresight_tui.game.combat.initiative import InitiativeIn, InitiativeOdds, InitiativeRolled
from foresight_tui.game.combat.membership import Join, Left, SetAwareness, SightChanged
from foresight_tui.game.combat.turn_order import (
    FightBegan,
    Place,
    RoundBegan,
    SetRoundLength,
    TurnBegan,
)
from foresight_tui.game.encounters import Encountered, Scouted
from foresight_tui.rules.durations import span
from foresight_tui.rules.foresight.current.rounds import NERVES
from foresight_tui.rules.foresight.task import odds_of
from foresight_tui.rules.ruleset import Feature
from foresight_tui.text import capital, count, figure, joined, listing, signed
from foresight_tui.wording.aliases import both_names
from foresight_tui.wording.effects import ending_lines
from foresight_tui.wording.phrases import WAYS_OUT, condition_words
from foresight_tui.wording.reply import Outlook
from foresight_tui.wording.report import Report, words

_WON = {
    "surprise": "surprise, at {contact} m or {observation} m",
    "surprise or initiative": "surprise at {observation} m, or the initiative at {contact} m",
    "range or initiative": "the choice of {contact} m or {observation} m, or the initiative",
}


def fight_data(campaign: Campaign) -> dict[str, Any]:
    fight, actor = campaign.fight, acting(campaign)
    return {
        "round": fight.round if fight else 0,
        "turn": actor and actor.name,
        "order": [who.name for _, who in members(campaign, fight)] if fight else [],
    }


@words(FightBegan)
def fight_began(out: Report, event: FightBegan) -> None:
    out.log(f"{out.game.in_play.name} begins.", kind="fight")


@words(RoundBegan)
def round_began(out: Report, event: RoundBegan) -> None:
    out.log(f"{capital(out.game.rules.round_word)} {out.game.in_play.round}.")


@words(TurnBegan)
def turn_began(out: Report, event: TurnBegan) -> None:
    turn = f"{out.name(event.who)}'s {out.game.rules.turn_word}"
    out.say(f"{turn} goes on." if event.resumed else f"{turn}.")
    out.reply.focus = event.who


@words(InitiativeOdds)
def initiative_odds(out: Report, event: InitiativeOdds) -> Outlook:
    lines = []
    for task, die in event.tasks:
        odds = odds_of(task, out.game.edition)
        typed = f"{die} → QR{odds.spread.faces[die - 1]}" if die else "Enter rolls it"
        lines.append(joined(task.name, f"SC {odds.sc}", typed))
    return Outlook("Initiative: the dice in this order, or as NAME=DIE", lines=lines)


@words(InitiativeRolled)
def initiative_rolled(out: Report, event: InitiativeRolled) -> None:
    nerves = NERVES.get(event.roll.quality, "") if out.game.offers(Feature.ROUNDS) else ""
    out.log_roll(event, result="hampered" if event.hampered else nerves, quiet=True)


@words(InitiativeIn)
def initiative_in(out: Report, event: InitiativeIn) -> None:
    out.say(f"Initiative: {listing(f'{r.task.name} QR{r.quality}' for r in event.rolls)}.")


@words(DeclarationsDue)
def declarations_due(out: Report, event: DeclarationsDue) -> None:
    fight = out.game.in_play
    ranked = (
        f"{fight.sides[side].name} (QR{quality})" for side, quality in declaration_order(fight)
    )
    out.log(f"Declare in this order: {', then '.join(ranked)}.")


@words(Place)
def placed(out: Report, event: Place) -> None:
    out.say(
        f"{out.name(event.who)} goes {'after' if event.after else 'before'} {out.name(event.mark)}."
    )


@words(SetRoundLength)
def round_length(out: Report, event: SetRoundLength) -> None:
    out.say(f"A {out.game.rules.round_word} takes {span(event.seconds or 0)}.")


@words(Paused)
def paused(out: Report, event: Paused) -> None:
    text = f"{out.game.all(Fight)[event.fight].name} is paused."
    out.say(text if event.displaced else f"{text} `resume` goes back to it.")


@words(Resume)
def resumed(out: Report, event: Resume) -> None:
    fight = out.game.in_play
    stage = f"{out.game.rules.round_word} {fight.round}" if fight.round else "not yet begun"
    out.say(f"{fight.name}, {stage}.")


@words(FightEnded)
def fight_ended(out: Report, event: FightEnded) -> None:
    """The PCs first, and then the others by what became of them."""
    game, fight = out.game, out.game.in_play
    fates: dict[str, list[str]] = {}
    for combatant, character in sorted(members(game, fight), key=lambda pair: pair[1].kind != "pc"):
        hurts = condition_words(game, character) if game.rules.book else []
        if fate := ", ".join(filter(None, (combatant.out, *hurts))):
            fates.setdefault(fate, []).append(character.name)
    if fight.round:
        ending = f"{fight.name} ends after {count(fight.round, game.rules.round_word)}"
        out.log(
            joined(ending, *(f"{listing(n)}: {fate}" for fate, n in fates.items())), kind="fight"
        )
    else:
        out.say(f"{fight.name} is called off.")
    out.say(*ending_lines(game, fight.effects))
    if event.prisoners:
        out.say(f"Kept, having surrendered: {listing(map(out.name, event.prisoners))}.")
    if event.extras:
        out.say(f"Cleared away: {listing(map(out.name, event.extras))}.")


@words(Join)
def joined_fight(out: Report, event: Join) -> None:
    out.log(f"Joining the fight: {listing(map(out.name, event.group.who))}.")


@words(Left)
def left(out: Report, event: Left) -> None:
    out.log(f"{out.name(event.who)} {WAYS_OUT[event.how]}.")


@words(SetAwareness)
def awareness_set(out: Report, event: SetAwareness) -> None:
    whose = listing(map(out.name, event.who)) or out.game.in_play.sides[event.side].name
    bonus = "" if event.bonus is None else signed(event.bonus)
    out.say(f"{whose}: {f'{event.awareness} {bonus}'.strip()}.")


@words(SightChanged)
def sight_changed(out: Report, event: SightChanged) -> None:
    out.names.label_those_in_sight()
    names = listing(both_names(out.game, out.who(who)) for who in event.who) or "nobody"
    out.log(f"{'Hidden' if event.hidden else 'Revealed'}: {names}.")


@words(Scouted)
def scouted(out: Report, event: Scouted) -> None:
    out.log_roll(event, quiet=True)


@words(Encountered)
def encountered(out: Report, event: Encountered) -> None:
    sides = [side.name for side in out.game.in_play.sides]
    ranges = {"contact": event.contact, "observation": event.observation}
    if event.edge == "none":
        metres = event.contact if event.near else event.observation
        result = f"Neither has the edge. They meet at {metres} m."
    else:
        result = f"{sides[event.lead]}: {_WON[event.edge].format(**ranges)}."
    scores = (f"{side} {figure(total)}" for side, total in zip(sides, event.totals, strict=True))
    out.log(joined("Encounter", out.purpose, " against ".join(scores), result))
    advice = ["`init` begins the fight. To talk instead, `end` it and `approach` someone."]
    if "initiative" in event.edge:
        advice.insert(0, f"`aware {sides[event.lead].lower()} ready` gives them the initiative.")
    prepared = out.game.fight
    out.afterword += advice
    out.while_so |= dict.fromkeys(advice, lambda later: later.fight == prepared)
    out.data.update(ranges, totals=event.totals, edge=event.edge)
