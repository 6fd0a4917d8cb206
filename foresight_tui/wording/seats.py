"""Asks, whispers and what a seat has done, as the GM reads them."""

from foresight_tui.campaign.ask import Ask
from foresight_tui.campaign.entry import Entry
from foresight_tui.campaign.knowledge import as_they_reckon
from foresight_tui.campaign.owed import (
    Blow,
    Challenge,
    Convalescence,
    Initiative,
    Owed,
    Pain,
    Recovery,
)
from foresight_tui.campaign.state import Campaign
from foresight_tui.campaign.terms import Terms
from foresight_tui.game.answers import Answer
from foresight_tui.game.combat.attack import Attack
from foresight_tui.game.combat.current.manoeuvre import Manoeuvre
from foresight_tui.game.combat.current.reactions import React
from foresight_tui.game.combat.first.actions import Unjam
from foresight_tui.game.combat.first.attack import FirstAttack
from foresight_tui.game.decisive.rolls import RollFactors
from foresight_tui.game.first_aid import Aid
from foresight_tui.game.game import Action, FromSeat
from foresight_tui.game.seats import (
    Askable,
    AskFor,
    Whisper,
    WhisperForeseen,
    Withdrawn,
    asked_of,
    is_open,
    is_secret,
    roll_of,
    roller_in,
)
from foresight_tui.game.tasks import RollTask
from foresight_tui.rules.decisive.factors import USUAL_DIFFICULTY, Throw
from foresight_tui.rules.foresight.current.rounds import NERVES
from foresight_tui.rules.foresight.task import UNNAMED, Roll
from foresight_tui.rules.ruleset import Feature
from foresight_tui.text import capital, figure, joined, listing, signed
from foresight_tui.wording import phrases, rolls
from foresight_tui.wording.aliases import WhisperedNames
from foresight_tui.wording.reply import Outlook
from foresight_tui.wording.report import Report, words


def ability_in(roll: Askable) -> str:
    if isinstance(roll, RollTask):
        return roll.attempt.ability or "A roll"
    ratings = roll.efforts[0].pairing.attribute, roll.efforts[0].pairing.skill
    return "/".join(rating.name or figure(rating.value) for rating in ratings)


def what_is_wanted(wanted: Owed | Ask) -> str:
    """Its name alone, which the player may know."""
    if isinstance(wanted, Ask):
        return ability_in(roll_of(wanted))
    match wanted.pending:
        case Initiative():
            return "Initiative"
        case Blow(defence=defence):
            return capital(defence)
        case Challenge(task=task):
            return task.ability or "A roll"
        case Pain():
            return "Pain roll"
        case Recovery(kind):
            return capital(phrases.RECOVERIES[kind])
        case Convalescence():
            return "Recovery roll"
    return "A roll"


def awaited(campaign: Campaign) -> dict[str, list[str]]:
    owed = (each for each in campaign.all(Owed).values() if each.fight in (0, campaign.scene.fight))
    wanted: list[tuple[int, Owed | Ask]] = [(who, each) for each in owed for who in each.whom]
    found: dict[str, list[str]] = {}
    for who, each in (*wanted, *((ask.who, ask) for ask in asked_of(campaign))):
        if who in campaign.characters:
            is_the_gms = isinstance(each, Owed) and not is_open(campaign, each, who)
            text = what_is_wanted(each) + (" (secret, so not at their seat)" if is_the_gms else "")
            found.setdefault(campaign.characters[who].name, []).append(text)
    return found


def rolled_alike(entries: list[Entry]) -> str:
    """How the others did at what the first one rolled, since each result replaces the last."""
    first, *earlier = map(_in_brief, entries)
    others = [text for ability, text in reversed(earlier) if ability and ability == first[0]]
    return f"Before that: {', '.join(others)}." if others else ""


def _in_brief(entry: Entry) -> tuple[str, str]:
    """What was rolled, and who did how well."""
    match entry.roll:
        case Roll(task=task) as roll:
            return task.ability, f"{task.name} QR{roll.quality} {rolls.verdict(roll)}"
        case Throw(attempt=attempt) as throw if not throw.opposed:
            went = "success" if throw.success else "failure"
            return rolls.pair_of(attempt), f"{attempt.name} {figure(throw.total)} {went}"
    return "", ""


def _as_whispered(out: Report, text: str) -> str:
    return WhisperedNames(out.game).as_told(text)


@words(AskFor)
def asked_for(out: Report, event: AskFor) -> None:
    first, who = event.rolls_wanted[0], [*map(roller_in, event.rolls_wanted)]
    purpose = f"for {first.purpose}" if first.purpose else ""
    names, secrecy = listing(map(out.name, who), most=20), "secret" if is_secret(first) else ""
    told = f" for {_as_whispered(out, first.purpose)}" if purpose and not secrecy else ""
    asides = dict.fromkeys(who, f"The GM asks you to roll {ability_in(first)}{told}.")
    out.log(
        joined(f"Asked {names} to roll {ability_in(first)}", _claims(first), purpose, secrecy),
        asides=asides,
    )
    out.data["asked"] = [*map(out.name, who)]


@words(Withdrawn)
def withdrawn(out: Report, event: Withdrawn) -> None:
    present = [who for who in event.who if who in out.game.characters]
    asides = dict.fromkeys(present, "The GM no longer needs that roll.")
    out.log(f"No longer asking {listing(map(out.name, present), most=20)}.", asides=asides)


@words(Whisper)
def whispered(out: Report, event: Whisper) -> None:
    names, told = listing(map(out.name, event.who), most=20), _as_whispered(out, event.text)
    text, aside = f"Whispered to {names}: {told}", f"The GM whispers: {told}"
    if event.by:
        text, aside = f"{names} whispers: {told}", f"You whisper: {told}"
    out.log(text, kind="whisper", asides=dict.fromkeys(event.who, aside))


@words(WhisperForeseen)
def whisper_foreseen(out: Report, event: WhisperForeseen) -> Outlook:
    names = listing(map(out.name, event.whisper.who))
    told = _as_whispered(out, event.whisper.text)
    return Outlook(f"Only {names} will get", lines=[told], data={"told": told})


@words(FromSeat)
def from_seat(out: Report, event: FromSeat) -> None:
    """The GM sees what was claimed, and the player at least their own die."""
    action, log = event.action, out.game.all(Entry)
    own = [log[id_] for id_ in out.entries if log[id_].move == out.game.move]
    if not own or isinstance(action, Whisper):
        return
    entry = next((each for each in own if each.rolled), own[0])
    how = "die typed" if action.typed else "rolled" if action.rolls else "done"
    claims = "" if action.asked else _claims(action)
    note = joined(
        f"{how} at {out.name(action.by)}'s seat",
        f"{'now with' if action.amended else 'claims'} {claims}" if claims else "",
        *out.warnings,
    )
    asides = {} if entry.public else {action.by: _own_die(out.game, entry)}
    out.game.change(
        entry, text=joined(entry.text, note) if action.by else entry.text, asides=asides
    )


def _own_die(campaign: Campaign, entry: Entry) -> str:
    if isinstance(roll := entry.roll, Roll):
        return joined(roll.task.ability, f"rolled {roll.die}", _nerves(campaign, roll))
    if roll is None:
        return ""
    luck = f"luck {roll.luck}" if roll.luck else ""
    return joined(rolls.decided(roll), f"fudge {signed(roll.fudge) if roll.fudge else 0}", luck)


def _nerves(campaign: Campaign, roll: Roll) -> str:
    """A player must know that their Initiative has left them panicking or frozen."""
    opens_a_round = roll.die_name and roll.die_name.name == "initiative"
    if not opens_a_round or roll.task.secret or not campaign.offers(Feature.ROUNDS):
        return ""
    known = as_they_reckon(campaign, roll)
    return NERVES.get(known.quality, "") if known else ""


def _claims(action: Action) -> str:
    terms: list[Terms] = []
    match action:
        case RollTask(attempt):
            terms = [attempt.terms]
        case Manoeuvre(mover):
            terms = [mover.terms]
        case Attack() | React() | Aid() | Unjam():
            terms = [action.terms]
        case Answer(defence=defence):
            terms = [
                *(each for _, each in action.dice.terms),
                *([defence.terms] if defence else []),
            ]
        case RollFactors([effort, *_]):
            claims = {
                f"difficulty {effort.difficulty}": effort.difficulty != USUAL_DIFFICULTY,
                "advantage": effort.advantage,
                "disadvantage": effort.disadvantage,
                f"{effort.fixed} decides": effort.fixed,
                "help": effort.helpers,
                **{f"{signed(each.value)} {each.name}": True for each in effort.assists},
            }
            return ", ".join(
                (*(text for text, made in claims.items() if made), *effort.pairing.gear)
            )
    modifiers = (
        signed(each.value) if each.name == UNNAMED else f"{signed(each.value)} {each.name}"
        for claimed in terms
        for each in claimed.modifiers
    )
    return ", ".join((*modifiers, *(_of_an_attack(action) if isinstance(action, Attack) else ())))


def _of_an_attack(attack: Attack) -> list[str]:
    """What changes its chance without being a modifier."""
    claims = {f"at the {attack.aimed_at}": bool(attack.aimed_at)}
    if isinstance(attack, FirstAttack):
        shot = attack.shot
        claims |= {f"{shot.metres} m": shot.metres is not None, "aimed": shot.aimed}
        claims |= {"burst": shot.burst, f"{attack.reach} range": bool(attack.reach)}
    return [text for text, is_made in claims.items() if is_made]
