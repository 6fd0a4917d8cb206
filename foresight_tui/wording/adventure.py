"""Clues and tables in the GM's notes. The players hear of neither."""

from foresight_tui.game.adventure import TableOdds, TableRolled, Tick
from foresight_tui.rules.dice_table import DiceTable, chances_on
from foresight_tui.text import capital, joined, percent
from foresight_tui.wording.reply import Outlook
from foresight_tui.wording.report import Report, words

LIKELIEST = 8


@words(Tick)
def ticked(out: Report, event: Tick) -> None:
    out.log(f"{'Found' if event.mark.done else 'Not found after all'}: {event.clue}")
    out.data["found"] = event.mark.done


def _result(table: DiceTable, row: int | None) -> str:
    return "no row has that" if row is None else table.rows[row].text


@words(TableRolled)
def table_rolled(out: Report, event: TableRolled) -> None:
    table, total = event.table, event.table.dice.total(event.faces)
    result = _result(table, table.row(total))
    text = joined(capital(table.title), f"{table.dice} {total} → {result}")
    out.log(text, dice=event.faces, if_shared=f"{table.dice} = {total}")
    out.data.update(dice=list(event.faces), total=total, result=result)


@words(TableOdds)
def table_odds(out: Report, event: TableOdds) -> Outlook:
    table, chances = event.table, chances_on(event.table)
    likeliest = sorted(chances, key=chances.__getitem__, reverse=True)[:LIKELIEST]
    shown = [
        f"{percent(p)} {_result(table, row)}" for row, p in chances.items() if row in likeliest
    ]
    more = f"{len(chances) - len(shown)} more" if len(chances) > len(shown) else ""
    return Outlook(joined(capital(table.title), str(table.dice)), lines=[joined(*shown, more)])
