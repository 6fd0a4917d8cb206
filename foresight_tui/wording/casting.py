"""A spell's odds, its weave, and the spells on a sheet."""

from foresight_tui.game.casting import CastOdds, Fizzled, KeepSpell, Woven
from foresight_tui.rules.foresight.task import odds_of
from foresight_tui.text import joined, listing, percent
from foresight_tui.wording.reply import Outlook
from foresight_tui.wording.report import Report, words
from foresight_tui.wording.targets import outcome_lines, outcomes_data


@words(CastOdds)
def cast_odds(out: Report, odds: CastOdds) -> Outlook:
    spell, gather = odds.spell, odds.gather
    line = joined(
        f"gather {spell.pool}: {gather.ability} SC {odds_of(gather, out.game.edition).sc}",
        f"a level {percent(odds.tires)}",
        f"fizzles {percent(odds.fizzles)}",
        f"the spell works {percent(odds.works)}",
    )
    return out.odds_of(
        odds.weave,
        line,
        *outcome_lines(out, odds.outcomes),
        title=joined(odds.weave.name, spell.name, odds.weave.ability),
        works=str(odds.works),
        fizzles=str(odds.fizzles),
        targets=outcomes_data(out, odds.outcomes),
    )


@words(Woven)
def woven(out: Report, event: Woven) -> None:
    at = f" at {listing(map(out.name, event.targets))}" if event.targets else ""
    out.log_roll(event, f"{event.spell.name or event.roll.task.ability}{at}")
    out.data.update(fizzled=False, wounds=0)


@words(Fizzled)
def fizzled(out: Report, event: Fizzled) -> None:
    out.data.update(fizzled=True, success=False, wounds=0)


@words(KeepSpell)
def spell_kept(out: Report, event: KeepSpell) -> None:
    name = out.name(event.who)
    if event.spell:
        out.say(f"{name} knows {event.name}: {event.spell.summary}. `cast` takes it by name.")
    else:
        out.say(f"{name} no longer knows {event.name}.")
