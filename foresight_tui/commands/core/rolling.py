"""Rolling a ForeSight task, and wording it for the GM and for the players."""

from collections.abc import Iterable
from typing import Any

from foresight_tui.campaign.character import Character
from foresight_tui.campaign.state import Campaign
from foresight_tui.commands.core.composing import is_private
from foresight_tui.commands.core.play import Outlook, Play
from foresight_tui.commands.core.words import UNNAMED
from foresight_tui.rules.durations import span
from foresight_tui.rules.foresight.edition import Edition
from foresight_tui.rules.foresight.quality import Quality, product
from foresight_tui.rules.foresight.task import (
    Roll,
    Task,
    modifiers_of,
    odds_of,
    resolve,
    time_taken,
)
from foresight_tui.text import figure, joined, signed


def title_of(task: Task) -> str:
    return joined(task.name, task.ability or f"{task.score}×{task.bef}")


def verdict(roll: Roll) -> str:
    return "success" if roll.success else "botch" if roll.quality is Quality.BOTCH else "failure"


def outcome(roll: Roll) -> str:
    return f"{roll.die} against {roll.sc} → QR{roll.quality}"


def stake_of(task: Task, quality: Quality, edition: Edition) -> str:
    if task.stake == "yield":
        return f"yield {edition.yields[quality]}%"
    if task.stake == "product":
        return f"PM {signed(product(quality))}"
    if task.seconds:
        return span(time_taken(task.seconds, quality, edition))
    return f"time {edition.times[quality]}%" if task.stake == "time" else ""


def sum_of(task: Task, edition: Edition) -> str:
    """Score × EF = SC, with any cap that bit."""
    odds = odds_of(task, edition)
    score = f"Score {odds.score}" + f" (capped from {task.score})" * (odds.score < task.score)
    ease = f"EF {figure(odds.ease)}"
    if odds.total != odds.ease:
        ease += f" ({'capped from' if odds.total > 0 else 'total'} {figure(odds.total)})"
    return f"{score} × {ease} = SC {odds.sc}"


def working_lines(task: Task, edition: Edition) -> list[str]:
    return [
        f"{task.base} {figure(task.bef)}",
        *(
            f"{modifier.name} " * (modifier.name != UNNAMED)
            + signed(modifier.value)
            + " (off)" * (modifier.name in task.off)
            for modifier in modifiers_of(task, edition)
        ),
    ]


def working(task: Task, edition: Edition) -> str:
    return f"{sum_of(task, edition)} · {', '.join(working_lines(task, edition))}"


def odds_data(task: Task, edition: Edition) -> dict[str, Any]:
    odds = odds_of(task, edition)
    return {
        "ef": int(odds.ease) if odds.ease.denominator == 1 else float(odds.ease),
        "sc": odds.sc,
        "limits": list(odds.spread.limits),
        "chances": {str(int(quality)): n for quality, n in odds.spread.chances.items()},
        "modifiers": [
            {"name": modifier.name, "value": modifier.value, "on": modifier.name not in task.off}
            for modifier in modifiers_of(task, edition)
        ],
    }


def roll_data(roll: Roll, edition: Edition) -> dict[str, Any]:
    rolled = {"roll": roll.die, "qr": int(roll.quality), "success": roll.success}
    return odds_data(roll.task, edition) | rolled


def outlook_of(
    campaign: Campaign, task: Task, *lines: str, title: str = "", **data: Any
) -> Outlook:
    data = odds_data(task, campaign.edition) | data
    return Outlook(title or title_of(task), task, [line for line in lines if line], data)


def throw(play: Play, task: Task, name: str = "main", typed: int | None = None) -> Roll:
    return resolve(task, play.dice.throw(name, 100, typed), play.edition)


def public_text(campaign: Campaign, roll: Roll, what: str, result: str) -> str:
    """A PC's roll in full; of an NPC's or a veiled one, only how it came out."""
    task = roll.task
    roller = campaign.characters.get(task.who)
    if task.secret or (roller and roller.hidden):
        return ""
    name = roller.public_name if roller else ""
    if is_private(campaign, task):
        return joined(name, what or task.ability or "A roll", result.replace("botch", "failure"))
    # A bare Score is usually an NPC's, so its SC stays with the GM.
    numbers = outcome(roll) if roller else f"{roll.die} → QR{roll.quality}"
    return joined(name, what or task.ability or "A roll", f"{numbers} {result}")


def report(
    play: Play,
    roll: Roll,
    what: str = "",
    result: str = "",
    *,
    main: bool = False,
    told: str = "",
    public: str | None = None,
    about: Iterable[Character] = (),
    quiet: bool = False,
    **fields: Any,
) -> None:
    """Log a roll. `what` says more than its ability does, and `result` than success or failure.

    `told` is `what` as the players hear it, and `public` is their whole line.
    """
    task, edition = roll.task, play.edition
    result = result or verdict(roll)
    stake = stake_of(task, roll.quality, edition)
    if (
        stake
        and task.secret
        and not roll.success
        and edition.hides_failure
        and task.stake == "yield"
    ):
        stake += f" (it looks like {edition.yields[Quality.BARE]}%)"
    title = joined(task.name, what) if what else title_of(task)
    text = joined(title, f"{outcome(roll)} {result}", stake, "secret" * task.secret)
    seconds = time_taken(task.seconds, roll.quality, edition) if task.seconds else 0
    if public is None:
        public = public_text(play, roll, told or what, result)
    play.log(text, public, about, quiet, roll=roll, main=main, **{"seconds": seconds, **fields})
    if main:
        play.data.update(roll_data(roll, edition))
        note_roller(play, task.who)


def note_roller(play: Play, who: int) -> None:
    if who and who != play.scene.last_roller:
        play.change(play.scene, last_roller=who)
