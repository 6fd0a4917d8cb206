"""Where things stand: who is hurt, what is in force, what is due and what is still open."""

from collections.abc import Iterable, Iterator

from foresight_tui.campaign.character import Character, CurrentCharacter, DecisiveCharacter
from foresight_tui.campaign.effects import effect_title, in_force, time_left
from foresight_tui.campaign.fight import Fight
from foresight_tui.campaign.job import Job
from foresight_tui.campaign.meeting import Meeting
from foresight_tui.campaign.reminder import Reminder
from foresight_tui.campaign.state import Campaign
from foresight_tui.game.meetings.odds import npc_of
from foresight_tui.rules.durations import moment
from foresight_tui.text import listing
from foresight_tui.wording.phrases import condition_words

MOST_HURT = 8
MOST_DUE = 5
MOST_NAMED = 20


def bearers(campaign: Campaign, who: Iterable[int]) -> str:
    names = (campaign.characters[each].name for each in who if each in campaign.characters)
    return listing(names, most=MOST_NAMED)


def effect_lines(campaign: Campaign) -> list[str]:
    alike: dict[tuple[str, str], list[int]] = {}
    for effect in in_force(campaign):
        alike.setdefault((effect_title(effect), time_left(campaign, effect)), []).append(effect.who)
    return [
        f"{title} on {bearers(campaign, who) or 'everyone'}: {left}"
        for (title, left), who in alike.items()
    ]


def reminder_text(reminder: Reminder) -> str:
    if reminder.damage is None:
        return reminder.text
    state = f"down to damage level {reminder.damage}" if reminder.damage else "repaired"
    return f"{reminder.text} is {state}"


def soonest_first(campaign: Campaign) -> list[Reminder]:
    return sorted(campaign.all(Reminder).values(), key=lambda r: (r.due is None, r.due or 0))


def summary(campaign: Campaign) -> list[str]:
    ailing = sorted(filter(_is_ailing, campaign.characters.values()), key=lambda c: c.kind != "pc")
    # Only the first few are named, so only their conditions are worked out.
    hurt = [f"{c.name} ({', '.join(condition_words(campaign, c))})" for c in ailing[:MOST_HURT]]
    sections = {
        "Hurt" if campaign.rules.book else "Counters": hurt + [c.name for c in ailing[MOST_HURT:]],
        "Effects": effect_lines(campaign),
        "Due": _due(campaign, ailing),
        "Open": list(_threads(campaign)),
    }
    return [
        f"{title}: {listing(items, most=MOST_HURT)}" for title, items in sections.items() if items
    ]


def _is_ailing(character: Character) -> bool:
    tired = isinstance(character, CurrentCharacter) and character.tracks
    counted = isinstance(character, DecisiveCharacter) and any(character.counters.values())
    unwell = character.wounds or tired or counted or character.senses != "clear"
    return bool(unwell) and character.kind != "template"


def _due(campaign: Campaign, ailing: list[Character]) -> list[str]:
    due = [(r.due, reminder_text(r)) for r in campaign.all(Reminder).values() if r.due is not None]
    due += [(each.next_due, f"{each.name}'s recovery") for each in ailing if each.next_due]
    return [f"{text} on {moment(time)}" for time, text in sorted(due)[:MOST_DUE]]


def _threads(campaign: Campaign) -> Iterator[str]:
    for reminder in campaign.all(Reminder).values():
        if reminder.due is None:
            yield reminder.text
    for fight in campaign.all(Fight).values():
        if fight.round:
            yield f"{fight.name} ({campaign.rules.round_word} {fight.round})"
    for job in campaign.all(Job).values():
        if not job.over:
            yield f"{job.name} (stage {job.stage + 1})"
    for meeting in campaign.all(Meeting).values():
        if meeting.favour:
            yield f"{npc_of(campaign, meeting).name} owes a favour"
