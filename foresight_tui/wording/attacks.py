"""Attacks, defences, hits and pain."""

from collections.abc import Mapping
from fractions import Fraction

from foresight_tui.campaign.character import FirstCharacter
from foresight_tui.campaign.owed import Blow, Pain
from foresight_tui.campaign.state import Campaign
from foresight_tui.game.answers import Answered
from foresight_tui.game.combat.attack import Attacked, AttackOdds, AttackOver
from foresight_tui.game.combat.current.reactions import Reacted, ReactionOdds
from foresight_tui.game.combat.damage import DamageDealt, DamageOdds, Wounded
from foresight_tui.game.combat.first.attack import AreaHit, Fumbled, WeaponFailed
from foresight_tui.game.combat.hit import (
    DefenceOdds,
    Defended,
    Grade,
    Struck,
    Unwounded,
    armour_at,
    scale_of,
)
from foresight_tui.game.combat.pain import OwedOdds, PainRolled, Recovered
from foresight_tui.rules.foresight.first.fire import FUMBLES
from foresight_tui.rules.foresight.gear import Protection
from foresight_tui.rules.foresight.quality import Quality
from foresight_tui.text import count, figure, joined, percent
from foresight_tui.wording import phrases
from foresight_tui.wording.reply import Outlook
from foresight_tui.wording.report import Report, words


def dc_working(campaign: Campaign, blow: Blow, location: str = "chest") -> str:
    (name, protection), scale = armour_at(campaign, blow, location), scale_of(campaign, blow)
    text = f"DC {figure(blow.hit.dc)}"
    if blow.hit.piercing:
        text += f" P{blow.hit.piercing}"
    if protection != Protection():
        text += f" − {name} {protection}"
    return f"{text} ÷ scale {scale}" if scale > 1 else text


def grade_name(grade: Grade) -> str:
    return grade.name.lower().replace("_", " ") if isinstance(grade, Unwounded) else f"{grade}w"


def odds_text(odds: Mapping[Grade, Fraction]) -> str:
    return "  ".join(f"{grade_name(grade)} {percent(chance)}" for grade, chance in odds.items())


@words(AttackOdds)
def attack_odds(out: Report, odds: AttackOdds) -> Outlook:
    blow = odds.blow
    title = joined(
        f"{odds.task.name} → {out.name(blow.target)}",
        odds.weapon,
        dc_working(out.game, blow),
        f"{blow.defence} {blow.guard.score}" if blow.guard else "",
    )
    hits = (f"{f'{figure(n)} hits' if n else 'miss'} {percent(c)}" for n, c in odds.hits.items())
    outcomes = {grade_name(grade): str(chance) for grade, chance in odds.outcomes.items()}
    line = "  ".join(hits) or odds_text(odds.outcomes)
    return out.odds_of(odds.task, line, title=title, outcomes=outcomes)


@words(Attacked)
def attacked(out: Report, event: Attacked) -> None:
    what = f"{event.weapon} at {out.name(event.target)}"
    out.log_roll(event, what, phrases.attack_result(event.roll))


@words(Answered)
@words(AttackOver)
def attack_over(out: Report, event: AttackOver | Answered) -> None:
    out.data["wounds"] = event.wounds


@words(DefenceOdds)
def defence_odds(out: Report, odds: DefenceOdds) -> Outlook:
    title = f"{odds.task.name}'s {odds.blow.defence} against QR{odds.blow.quality}"
    return out.odds_of(odds.task, odds_text(odds.outcomes), title=title)


@words(Defended)
def defended(out: Report, event: Defended) -> None:
    blow, left = event.blow, event.left
    result = (
        "no help" if left == blow else f"the hit is now QR{left.quality}" if left else "blocked"
    )
    if isinstance(out.who(blow.target), FirstCharacter):
        parry = blow.defence == "parry"
        if left is None and not parry:
            result = "dodged, stepping back 1 m"
        elif event.roll.quality is Quality.BOTCH:
            result = "DC +1, or the attacker's pick of location" if parry else "falls prone"
    out.log_roll(event, blow.defence, result)


@words(Struck)
def struck(out: Report, event: Struck) -> None:
    blow, hurt = event.blow, out.who(event.blow.target)
    effect, fell = phrases.effect_of(out.game, hurt, event)
    sums = f"{dc_working(out.game, blow, event.location)} at QR{blow.quality} → {effect}"
    text = joined(phrases.hit_in(hurt.name, event.location), "" if blow.attacker else out.purpose)
    out.log(joined(text, sums, fell), dice=event.dice, quality=int(blow.quality), about=hurt.id)
    out.note_untold(hurt.id)


@words(Wounded)
def wounded(out: Report, event: Wounded) -> None:
    taken = phrases.wounds_taken(out.game, out.who(event.who), event.levels)
    out.log(joined(f"{out.name(event.who)} takes {taken}", out.purpose), about=event.who)
    out.note_untold(event.who)


@words(DamageOdds)
def damage_odds(out: Report, odds: DamageOdds) -> Outlook:
    levels, quality, lines = odds.action.levels, odds.action.quality, []
    for blow, outcomes in odds.outcomes:
        sums = f"{dc_working(out.game, blow)}   {odds_text(outcomes)}"
        lines.append(
            joined(out.name(blow.target), sums if levels is None else count(levels, "wound"))
        )
    return Outlook(f"Damage at QR{quality}" if quality else "Damage", lines=lines)


@words(DamageDealt)
def damage_dealt(out: Report, event: DamageDealt) -> None:
    dealt = {out.name(who): wounds for who, wounds in event.wounds.items()}
    out.data.update(wounds=sum(dealt.values()), dealt=dealt)


@words(OwedOdds)
def owed_odds(out: Report, odds: OwedOdds) -> Outlook:
    if isinstance(odds.pending, Pain):
        return out.odds_of(odds.task, title=f"{odds.task.name}'s pain roll")
    return out.odds_of(
        odds.task, title=joined(odds.task.name, phrases.RECOVERIES[odds.pending.kind])
    )


@words(PainRolled)
def pain_rolled(out: Report, event: PainRolled) -> None:
    out.log_roll(event, "pain roll", phrases.pain_result(out.who(event.roll.task.who), event))


@words(Recovered)
def recovered(out: Report, event: Recovered) -> None:
    result = phrases.recovery_result(out.who(event.roll.task.who), event)
    out.log_roll(event, phrases.RECOVERIES[event.kind], result)


@words(ReactionOdds)
def reaction_odds(out: Report, odds: ReactionOdds) -> Outlook:
    return out.odds_of(odds.task, title=f"{odds.task.name} · {odds.kind} ({odds.task.ability})")


@words(Reacted)
def reacted(out: Report, event: Reacted) -> None:
    out.log_roll(event, f"{event.kind} ({event.roll.task.ability})")


@words(WeaponFailed)
def weapon_failed(out: Report, event: WeaponFailed) -> None:
    news = "jams. `unjam` clears it." if event.jammed else "is empty."
    out.log(f"{out.name(event.who)}'s {event.weapon} {news}")


@words(AreaHit)
def area_hit(out: Report, event: AreaHit) -> None:
    out.log(f"The burst makes {count(event.hits, 'hit')}.")
    out.data["hits"] = event.hits


@words(Fumbled)
def fumbled(out: Report, event: Fumbled) -> None:
    out.log_roll(event, "fumble", FUMBLES.get(event.roll.quality, "keeps hold"))
