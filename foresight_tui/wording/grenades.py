"""Where a 1986 grenade lands, and what of its blast is left to the GM."""

from fractions import Fraction

from foresight_tui.game.combat.first.grenades import Dud, GrenadeOdds, Landed
from foresight_tui.text import joined, percent
from foresight_tui.wording.attacks import dc_working, grade_name, odds_text
from foresight_tui.wording.reply import Outlook
from foresight_tui.wording.report import Report, words

_NO_DC = "The chart gives it no DC. Add dc=N for the blast, or deal it with `damage`."


@words(GrenadeOdds)
def grenade_odds(out: Report, odds: GrenadeOdds) -> Outlook:
    blow, landings = odds.blow, odds.landings
    places = {
        "on target": landings.get(0),
        "1 m off": landings.get(1),
        "wide": sum((n for metres, n in landings.items() if metres and metres > 1), Fraction(0)),
        "dropped": landings.get(None),
        "dud": odds.dud,
    }
    title = joined(
        f"{odds.task.name} → {out.name(blow.target)}",
        odds.weapon,
        dc_working(out.game, blow) if blow.hit.dc else "",
    )
    return out.odds_of(
        odds.task,
        "  ".join(f"{place} {percent(chance)}" for place, chance in places.items() if chance),
        odds_text(odds.outcomes) or _NO_DC,
        title=title,
        outcomes={grade_name(grade): str(chance) for grade, chance in odds.outcomes.items()},
    )


@words(Dud)
def dud(out: Report, event: Dud) -> None:
    out.log(f"The {event.weapon} is a dud.")


@words(Landed)
def landed(out: Report, event: Landed) -> None:
    blow, metres = event.blow, event.metres
    if metres is None:
        out.log(f"{out.name(blow.attacker)} drops the {event.weapon}.")
    else:
        where = f"{metres} m from" if metres else "beside"
        out.log(f"The {event.weapon} lands {where} {out.name(blow.target)}.")
    out.data["metres_off"] = metres
    if not blow.hit.dc:
        out.afterword.append(_NO_DC)
    else:
        whom = "Who is caught" if metres is None else "Who else is caught"
        out.afterword.append(f"{whom} is left to you: `damage WHO dc=N` deals it.")
