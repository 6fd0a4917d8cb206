"""Who is in their seat, and what is awaited from whom."""

from collections.abc import Collection

from foresight_tui.campaign.state import Campaign
from foresight_tui.tui.lines import Line
from foresight_tui.wording.seats import awaited


def seats_line(campaign: Campaign, seated: Collection[int]) -> Line:
    """A filled dot is a player who is there, and an empty one a player who is not."""
    present = {campaign.characters[who].name for who in seated if who in campaign.characters}
    wanted = awaited(campaign)
    line: Line = []
    for name in (*wanted, *sorted(present - wanted.keys())):
        line += [(" ●", "good") if name in present else (" ○", "muted")]
        line += [(f" {name.split()[0]}", "muted")]
        line += [(f": {wanted[name][0]}", "warning")] if name in wanted else []
    return line
