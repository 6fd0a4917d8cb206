"""A roll just made: its die on the bar, and what that means for what is at stake."""

from msgspec.structs import replace

from foresight_tui.rules.foresight.edition import Edition
from foresight_tui.rules.foresight.task import Roll
from foresight_tui.text import joined
from foresight_tui.tui.lines import TEXT, Line, width_of
from foresight_tui.tui.pane import Pane
from foresight_tui.tui.panes.hundred import bar, cell_of
from foresight_tui.wording.rolls import stake_of, title_of, verdict


def result_pane(roll: Roll, edition: Edition, width: int) -> Pane:
    colour, at = f"qr{roll.quality}", cell_of(roll.die, width)
    stake = stake_of(roll.task, roll.quality, edition)
    said: Line = [
        (f"{roll.die} → ", "strong"),
        (f"QR{roll.quality} {verdict(roll)}", colour),
        (f" · {stake}" if stake else "", "strong"),
    ]
    if at + 2 + width_of(said) <= width:
        row = [(" " * at, TEXT), ("▲ ", colour), *said]
    else:
        row = [(" " * (at - 1 - width_of(said)), TEXT), *said, (" ▲", colour)]
    title = joined("Rolled", title_of(roll.task), f"SC {roll.sc}")
    return Pane(
        title,
        [bar(roll.sc, edition, width, roll.die), row],
        "" if stake else _if_staked(roll, edition),
    )


def _if_staked(roll: Roll, edition: Edition) -> str:
    """With nothing named as at stake, the GM may read whichever column suits."""
    tasks = (
        replace(roll.task, stake="yield"),
        replace(roll.task, stake="time"),
        replace(roll.task, stake="product"),
    )
    return joined(*(stake_of(task, roll.quality, edition) for task in tasks))
