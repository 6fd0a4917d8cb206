"""As much of a roll, and of its purpose, as the players may know."""

from msgspec.structs import replace

from foresight_tui.campaign.knowledge import as_they_reckon
from foresight_tui.rules.decisive.factors import Attempt, Rating, Throw
from foresight_tui.rules.foresight.quality import Quality
from foresight_tui.rules.foresight.task import Roll, Task
from foresight_tui.text import capital, joined
from foresight_tui.wording.aliases import PublicNames
from foresight_tui.wording.players.sight import is_open, rollers
from foresight_tui.wording.rolls import outcome, throw_text, verdict

type Side = Task | Attempt
_HOW_IT_WENT = {
    Quality.BRILLIANT: "succeeded brilliantly",
    Quality.BARE: "only just succeeded",
    Quality.BOTCH: "failed badly",
}


def roll_line(
    names: PublicNames, roll: Roll, what: str = "", seen: str = "", die_only: bool = False
) -> str:
    """`seen` is a result that is there for all to see, whatever is kept of the numbers."""
    task = roll.task
    title = joined(names[task.who] if task.who else "", what or task.ability or "A roll")
    if task.who and not is_open(names, task.who):
        return joined(title, (seen or verdict(roll)).replace("botch", "failure"))
    known = None if die_only else as_they_reckon(names.game, roll)
    if known is None:
        return joined(title, f"rolled {roll.die}", seen)
    # A bare Score is usually an NPC's, so its SC stays with the GM.
    numbers = outcome(known) if task.who else f"{known.die} → QR{known.quality}"
    return joined(title, f"{numbers} {seen or verdict(known)}")


def throw_line(names: PublicNames, throw: Throw) -> str:
    """With only those helpers named who are in sight."""

    def known(each: Rating) -> Rating:
        if names.in_sight(each.helper):
            return Rating(f"{names[each.helper]}'s {each.skill}", each.value)
        return Rating("help", each.value) if each.helper else each

    (name,) = rollers(names, throw.attempt)
    attempt = replace(throw.attempt, assists=tuple(map(known, throw.attempt.assists)))
    return throw_text(replace(throw, attempt=attempt), name)


def open_purpose(
    names: PublicNames, side: Side | None = None, rival: Side | None = None, is_first: bool = True
) -> str:
    """That an NPC attacks is seen, but not what for. In a contest, it is the first side's."""
    owners = [side] if side and side.who else []
    if rival and rival.who and not (is_first and names.in_sight(rival.who)):
        owners.append(rival)  # it is theirs, or could give away that they are there
    elif rival and owners and not is_first:
        owners.append(rival)  # a bare Score that someone answers is an NPC's
    is_an_npcs = any(not each.public and not is_open(names, each.who) for each in owners)
    purpose = names.game.purpose
    # Leaving out a player's own words would confirm a guess.
    is_the_gms = purpose and not names.game.players_words
    tells_too_much = is_the_gms and (
        names.holds_a_former_name(purpose) or names.names_someone_hidden(purpose)
    )
    return "" if is_an_npcs or tells_too_much else purpose


def with_purpose(names: PublicNames, line: str, purpose: str) -> str:
    return joined(line, f"for {names.as_told(purpose)}") if line and purpose else line


def how_it_went(names: PublicNames, roll: Roll) -> str:
    if (known := as_they_reckon(names.game, roll)) is None:
        return ""
    plainly = "succeeded" if known.success else "failed"
    if not is_open(names, known.task.who) or (known.quality <= Quality.BARE) != known.success:
        return plainly
    return _HOW_IT_WENT.get(known.quality, plainly)


def tried(names: PublicNames, who: int, ability: str, purpose: str, went: str) -> str:
    name = capital(names[who]) if who else "Someone"
    open_to_them = ability and (not who or is_open(names, who))
    text = f"{name} tried{f' {ability}' if open_to_them else ''} for {names.as_told(purpose)}"
    return f"{text}, and {went}." if went else f"{text}."
