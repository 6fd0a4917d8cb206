"""Moving the clock, through every reminder and recovery roll that falls due."""

import heapq

from msgspec.structs import replace

from foresight_tui.campaign.abilities import ability_of, bare_task, toughness
from foresight_tui.campaign.character import Character
from foresight_tui.campaign.condition import is_dead, with_wounds, wound_name
from foresight_tui.campaign.players import shows_numbers
from foresight_tui.campaign.scene import Reminder
from foresight_tui.commands.core.play import Play
from foresight_tui.commands.core.rolling import outlook_of, report, throw
from foresight_tui.rules.durations import moment, span
from foresight_tui.rules.foresight import wounds
from foresight_tui.rules.foresight.task import Modifier, Task
from foresight_tui.rules.ruleset import Feature

MOST_EVENTS = 2000


def next_due(character: Character) -> int:
    return min(filter(None, (character.wound_changes_at, character.stunned_until)), default=0)


def pass_time(play: Play, until: int, asks: bool = False, stops: bool = True) -> bool:
    """Returns whether it got there. The critical, a player's die or too many rolls stop it."""
    waiting = [c for c in play.characters.values() if c.mends_at or c.course or c.stunned_until]
    due = [(next_due(c), c.id) for c in waiting if c.kind != "template"]
    due += [(r.due, r.id) for r in play.all(Reminder).values() if r.due is not None]
    due = sorted(event for event in due if event[0] <= until)
    for _ in range(MOST_EVENTS):
        if not due:
            break
        when, id_ = heapq.heappop(due)
        play.change(play.scene, clock=max(when, play.scene.clock))
        if reminder := play.all(Reminder).get(id_):
            play.drop(reminder)
            play.log(f"Reminder: {reminder.text}", kind="note")
            continue
        character = play.characters[id_]
        if not _follow_course(play, character):
            question = f"{character.name}'s recovery roll on {moment(when)}"
            if asks and play.waits_for("convalescence", character, question, until=until):
                return False
            if convalesce(play, character) and stops and play.scene.clock < until:
                return False
        if 0 < (again := next_due(play.characters[id_])) <= until:
            heapq.heappush(due, (again, id_))
    if due:
        return False
    play.change(play.scene, clock=max(until, play.scene.clock))
    return True


def _follow_course(play: Play, character: Character) -> bool:
    """Apply whatever falls due that needs no roll."""
    clock = play.scene.clock
    if 0 < character.stunned_until <= clock:
        play.change(character, stunned_until=0, senses="clear")
        play.log(
            f"{character.name} comes round.",
            f"{character.public_name} comes round." * shows_numbers(character),
            [character],
        )
    elif is_dead(play, character) or not character.wounds:
        play.change(character, mends_at=0, course=())
    elif character.course:
        rest = replace(character, course=character.course[1:])
        healed = play.put(with_wounds(play, rest, character.wounds + character.course[0][1]))
        text = f"{character.name} is now at {_level(play, healed)}."
        play.log(text, text * shows_numbers(character), [character])
    else:
        return False
    return True


def _level(play: Play, character: Character) -> str:
    return f"wound {character.wounds} {wound_name(play, character)}"


def convalescence_task(play: Play, character: Character) -> Task:
    if play.offers(Feature.EXHAUSTION):
        task = bare_task(play, character, ability_of(play, character, toughness(play, character)))
        return task.plus(Modifier("worst wound", -max(character.worst, character.wounds)))
    if character.wounds >= wounds.INCAPACITATED:
        return bare_task(play, character, ability_of(play, character, toughness(play, character)))
    task = bare_task(play, character, ability_of(play, character, "EN"))
    return task.at_ease(wounds.NATURAL_RECOVERY_EASE, "flat ease")


def convalesce(play: Play, character: Character) -> bool:
    """Returns whether they are left critical, so that the GM will want the clock stopped."""
    if not character.wounds or is_dead(play, character):
        return False
    # An NPC's recovery happens where the players cannot see it.
    task = replace(convalescence_task(play, character), secret=not shows_numbers(character))
    play.foresee(lambda: outlook_of(play, task))
    roll, clock = throw(play, task, "convalescence"), play.scene.clock
    gravely = play.offers(Feature.STAMINA) and character.wounds >= wounds.INCAPACITATED
    if gravely and character.wounds == wounds.INCAPACITATED:
        hours, change = wounds.shock(roll.quality)
        play.change(character, course=((clock + hours, change),))
        report(
            play, roll, "shock", f"out for {span(hours)}, then wound {character.wounds + change}"
        )
        return False
    change = (wounds.dying if gravely else wounds.convalescence)(roll.quality)
    waited = replace(character, mends_at=clock + play.book.track.interval(character.wounds))
    after = play.put(with_wounds(play, waited, character.wounds + change))
    result = "no change" if not change else _level(play, after) if after.wounds else "healed"
    report(play, roll, "roll to stay alive" if gravely else "convalescence", result)
    return after.wounds >= wounds.CRITICAL
