"""A character's task, with the modifiers that apply by themselves."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from foresight_tui.campaign.abilities import Ability, ability_of, fatigue_penalty
from foresight_tui.campaign.character import Character, CurrentCharacter, FirstCharacter
from foresight_tui.campaign.chases import hold_on
from foresight_tui.campaign.effects import effect_modifiers
from foresight_tui.campaign.knowledge import as_known
from foresight_tui.campaign.state import Campaign
from foresight_tui.rules.foresight.current.exhaustion import FATIGUE, PHYSICAL, exhaustion_penalty
from foresight_tui.rules.foresight.task import BASE_EASE, Modifier, Task, odds_of
from foresight_tui.rules.foresight.wounds import SHAKEN

EXHAUSTION = "exhaustion"
NEEDS_EYES = ("Initiative", "Search", "Scan")


def _costs(campaign: Campaign, character: Character, ability: Ability) -> Iterator[Modifier]:
    yield Modifier("wounds", -character.wounds)
    if isinstance(character, CurrentCharacter):
        domains = [pool for pool, skill in character.pools.items() if skill == ability.name]
        domains += character.weaves.get(ability.name, ())
        if PHYSICAL.intersection(ability.parts):
            domains.append(FATIGUE)
        yield Modifier("Shaken", SHAKEN if character.senses == "shaken" else 0)
        yield Modifier(EXHAUSTION, exhaustion_penalty(character.tracks, domains))
    elif isinstance(character, FirstCharacter):
        yield Modifier("fatigue", fatigue_penalty(campaign, character))
        if ability.name in NEEDS_EYES:
            visors = [piece.vision for piece in character.armour if piece.shields("head")]
            yield Modifier("helmet", min(visors, default=0))


def _with_untold(
    campaign: Campaign, character: Character, costs: Callable[[Character], list[Modifier]]
) -> list[Modifier]:
    """Each line says how much of it the players could not work out for themselves."""
    lines, known = costs(character), as_known(campaign, character)
    if known is character:
        return lines
    pairs = zip(lines, costs(known), strict=True)
    return [replace(line, untold=line.value - told.value) for line, told in pairs]


def penalties(campaign: Campaign, character: Character, ability: Ability) -> list[Modifier]:
    """What the character's own condition costs."""
    return _with_untold(campaign, character, lambda each: [*_costs(campaign, each, ability)])


def bare_task(character: Character, ability: Ability) -> Task:
    return Task(
        ability.score,
        ability.bef,
        ability.name,
        character.id,
        character.name,
        base=BASE_EASE if ability.trained else "untrained ease",
        needs=ability.needs,
        secret=ability.secret,
    ).plus(Modifier("talent", ability.talent))


def task_for(campaign: Campaign, character: Character, name: str) -> Task:
    """Something that the character tries to do, with the scene's modifiers too."""
    ability = ability_of(campaign, character, name)
    return bare_task(character, ability).plus(
        *penalties(campaign, character, ability),
        *effect_modifiers(campaign, character.id),
        hold_on(campaign, character.id),
        *campaign.scene.pins,
    )


def in_domain(campaign: Campaign, character: Character, task: Task, track: str) -> Task:
    """With this track counting in full, and no other."""

    def cost(each: Character) -> list[Modifier]:
        tracks = each.tracks if isinstance(each, CurrentCharacter) else {}
        return [Modifier(EXHAUSTION, exhaustion_penalty(tracks, [track]))]

    (tired,) = _with_untold(campaign, character, cost)
    return replace(
        task, modifiers=tuple(tired if m.name == EXHAUSTION else m for m in task.modifiers)
    )


def toughness_task(campaign: Campaign, character: Character, name: str = "") -> Task:
    """Something that the character endures, which the scene has no say in."""
    if not name:
        # Exhaustion weighs on EN and WP differently, so the higher is not always the better.
        tasks = [toughness_task(campaign, character, each) for each in campaign.book.toughness]
        return max(tasks, key=lambda task: (odds_of(task, campaign.edition).sc, task.score))
    ability = ability_of(campaign, character, name)
    task = bare_task(character, ability).plus(*penalties(campaign, character, ability))
    if isinstance(character, FirstCharacter):
        return task.plus(Modifier("abdomen", -character.gut_wounds))
    return task
