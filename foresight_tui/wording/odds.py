"""A line's odds, written out."""

from foresight_tui.campaign.state import Campaign
from foresight_tui.rules.foresight.quality import SUCCESSES
from foresight_tui.rules.foresight.task import Task, odds_of
from foresight_tui.text import joined
from foresight_tui.wording.reply import Outlook, Reply
from foresight_tui.wording.rolls import odds_data, working


def odds_reply(campaign: Campaign, outlook: Outlook) -> Reply:
    lines, data = [outlook.title], outlook.data
    if isinstance(outlook.task, Task):
        edition = campaign.edition
        data = odds_data(outlook.task, edition) | data
        spread = odds_of(outlook.task, edition).spread
        limits = dict(zip(SUCCESSES, spread.limits, strict=True))
        lines[0] = joined(lines[0], working(outlook.task, edition))
        lines.append(
            "  ".join(
                f"QR{quality} {f'≤{limits[quality]} ' if quality in limits else ''}{chance}%"
                for quality, chance in spread.chances.items()
                if chance
            )
        )
    return Reply("\n".join([*lines, *outlook.lines]), data)
