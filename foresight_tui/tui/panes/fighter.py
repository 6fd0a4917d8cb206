"""One combatant's card, and how they would fare against their likely target."""

from fractions import Fraction
from functools import cached_property

from foresight_tui.campaign.character import Character
from foresight_tui.campaign.combatant import Combatant, ForeSightCombatant
from foresight_tui.campaign.effects import effect_text, effects_on
from foresight_tui.campaign.order import is_down
from foresight_tui.campaign.owed import Blow
from foresight_tui.campaign.penalties import task_for, toughness_task
from foresight_tui.campaign.state import Campaign
from foresight_tui.commands.desk import Desk
from foresight_tui.commands.words import spelled
from foresight_tui.errors import Refusal
from foresight_tui.game.combat.attack import hit_of, weapons_for
from foresight_tui.game.counters import counter_for
from foresight_tui.rules.foresight.current.rounds import beats
from foresight_tui.rules.foresight.gear import Weapon
from foresight_tui.rules.foresight.quality import Quality
from foresight_tui.rules.foresight.task import Modifier, Task, odds_of, success_chance
from foresight_tui.rules.ruleset import Feature
from foresight_tui.text import count, figure, joined, percent, signed
from foresight_tui.tui.lines import TEXT, Line, cut, paragraph, width_of
from foresight_tui.tui.pane import Pane
from foresight_tui.wording.aliases import both_names
from foresight_tui.wording.phrases import condition_words
from foresight_tui.wording.reply import Outlook

Fighter = tuple[Combatant, Character]
MOST_WEAPONS = 5
MOST_NOTE_ROWS = 3
LABEL = 8
_GAP = ("   ", TEXT)


class Matchup:
    """What is worked out for one combatant, once, as the campaign stands."""

    def __init__(self, desk: Desk, fighter: Fighter, everyone: list[Fighter]) -> None:
        self._desk, self.campaign = desk, desk.campaign
        self.combatant, self.who = fighter
        self._everyone = everyone

    @cached_property
    def target(self) -> Character | None:
        """Their last, or else a foe who is after them, or else the first in sight."""
        own = self.combatant
        able = [
            (theirs, who)
            for theirs, who in self._everyone
            if (theirs.side != own.side or who.id == own.target)
            and not is_down(self.campaign, theirs, who)
        ]
        able.sort(key=lambda f: (f[1].id != own.target, f[0].target != own.who, f[1].hidden))
        return able[0][1] if able and not is_down(self.campaign, own) else None

    @cached_property
    def odds(self) -> Outlook | None:
        """Those of the line that the attack key would run on that target."""
        return self._preview("")

    def _preview(self, rest: str) -> Outlook | None:
        if not self.target:
            return None
        attacker, target = (spelled(each.name, True) for each in (self.who, self.target))
        try:
            return self._desk.preview(f"attack {attacker} vs {target} {rest}")
        except Refusal:
            return None

    @cached_property
    def weapons(self) -> list[tuple[Weapon, Task]]:
        """The one in hand first, and bare hands last."""
        campaign = self.campaign
        last = weapons_for(campaign, self.who).get(self.combatant.of(ForeSightCombatant).weapon)
        held = (last, *self.who.weapons, campaign.book.weapons[0])
        weapons = list({each.name: each for each in held if each}.values())[:MOST_WEAPONS]
        return [(each, self._task(each, each is weapons[0])) for each in weapons]

    def _task(self, weapon: Weapon, in_hand: bool) -> Task:
        """As it would be rolled at the target, or with no target by the sheet alone."""
        odds = self.odds if in_hand else self._preview(f"weapon={spelled(weapon.name, True)}")
        if odds and isinstance(odds.task, Task):
            return odds.task
        return task_for(self.campaign, self.who, weapon.skill).plus(
            Modifier(weapon.name, weapon.pm)
        )

    def chance(self, task: Task) -> str:
        return percent(success_chance(task, self.campaign.edition))

    @cached_property
    def defences(self) -> list[tuple[str, str]]:
        """Where a defence's ease goes by the attack's QR, only its Score can be given."""
        campaign, combat = self.campaign, self._desk.new_play(previewing=True).game.combat
        blow = Blow(self.who.id, hit_of(campaign.book.weapons[0]), Quality.BARE)
        shown = []
        for kind in ("dodge", "parry"):
            guard = combat.guard(blow, kind, "")
            if combat.guard_against(guard, Quality.BARE) == guard:
                shown.append((kind, percent(success_chance(guard, campaign.edition))))
            else:
                shown.append((kind, f"{odds_of(guard, campaign.edition).score}×QR"))
        if not self.who.machine:
            pain = success_chance(toughness_task(campaign, self.who), campaign.edition)
            shown.append(("pain", percent(pain)))
        return shown


def card(matchup: Matchup, width: int, acting: bool) -> Pane:
    campaign, who = matchup.campaign, matchup.who
    rows: list[Line] = []
    if campaign.rules.book:
        names = min(14, max(len(weapon.name) for weapon, _ in matchup.weapons))
        for weapon, task in matchup.weapons:
            pace = count(beats(task.score), "beat") if campaign.offers(Feature.ROUNDS) else ""
            rows.append(
                [
                    (cut(weapon.name, max(names, LABEL - 1)) + " ", "strong"),
                    (f"{task.score:>2}×{figure(task.bef)} ", "muted"),
                    (f"{matchup.chance(task):>4}  ", "accent"),
                    (weapon.summary, TEXT),
                    *_rounds_left(who, weapon),
                    (f"  {pace}", "muted"),
                ]
            )
        rows += _labelled("Armour", _armour(who), width)
        rows.append([(cut("Defence", LABEL), "muted"), *_defences(matchup)])
    else:
        rows += _labelled("Rated", _ratings(who), width)
    rows += _labelled("Carries", _carried(who, bool(campaign.rules.book)), width)
    rows += _labelled("Counts", _counters(matchup) if campaign.rules.book else "", width)
    rows += _labelled("State", _state(campaign, who), width, "warning")
    rows += _labelled("Notes", _notes(who), width)[:MOST_NOTE_ROWS]
    return Pane(_title(matchup, acting), rows)


def target_card(matchup: Matchup, width: int) -> Pane | None:
    campaign, target, odds = matchup.campaign, matchup.target, matchup.odds
    if not target:
        return None
    rows: list[Line] = []
    if outcomes := _outcomes(odds):
        for name, chance in outcomes.items():
            blocks = "█" * round(chance * (width - LABEL - 6)) or "▏"
            role = "bad" if name[0].isdigit() else "warning" if name == "graze" else "muted"
            rows.append(
                [(cut(name, LABEL), TEXT), (f"{percent(chance):>5} ", TEXT), (blocks, role)]
            )
    elif odds:
        rows += [row for line in odds.lines for row in paragraph(line, width)]
    if campaign.rules.book:
        arms = (f"{weapon.name} {weapon.summary}" for weapon in target.weapons[:MOST_WEAPONS])
        rows += _labelled("Armour", _armour(target), width)
        rows += _labelled("Arms", ", ".join(arms), width)
    else:
        rows += _labelled("Rated", _ratings(target), width)
    rows += _labelled("State", _state(campaign, target), width, "warning")
    rows += _labelled("Notes", _notes(target), width)[:MOST_NOTE_ROWS]
    which = "last target" if target.id == matchup.combatant.target else "likely target"
    weapon = f"with {matchup.weapons[0][0].name}" if outcomes else ""
    return Pane(f"{both_names(campaign, target)}, {which}", rows, weapon)


def small_card(matchup: Matchup, width: int, acting: bool) -> Pane:
    """Two lines, with the likely target in the lower border."""
    campaign, who, target = matchup.campaign, matchup.who, matchup.target
    if campaign.rules.book:
        first: Line = []
        for weapon, task in matchup.weapons:
            chance = (f" {matchup.chance(task)} ", "accent")
            arm = [
                (weapon.name, "strong"),
                chance,
                (weapon.summary, TEXT),
                *_rounds_left(who, weapon),
            ]
            if not first or width_of([*first, _GAP, *arm]) <= width:
                first += [_GAP, *arm] if first else arm
        second = [(_armour(who), TEXT), _GAP, *_defences(matchup)]
    else:
        first, second = [(_ratings(who), TEXT)], [(_carried(who, False), TEXT)]
    counters = _counters(matchup)
    second += [_GAP, (counters, "warning")] if counters else []
    second += [_GAP, (_notes(who), "muted")] if _notes(who) else []
    odds = "  ".join(matchup.odds.lines[:1]) if matchup.odds else ""
    note = joined(f"at {both_names(campaign, target)}", odds) if target else ""
    return Pane(_title(matchup, acting), [first, second], note)


def _title(matchup: Matchup, acting: bool) -> str:
    name = both_names(matchup.campaign, matchup.who)
    return f"{name}, acting" if acting else name


def _outcomes(odds: Outlook | None) -> dict[str, Fraction]:
    named = odds.data.get("outcomes", {}) if odds else {}
    return {name: Fraction(chance) for name, chance in named.items()}


def _defences(matchup: Matchup) -> Line:
    spans = [((f"{kind} ", TEXT), (f"{odds}  ", "accent")) for kind, odds in matchup.defences]
    return [span for pair in spans for span in pair]


def _rounds_left(who: Character, weapon: Weapon) -> Line:
    if not (counter := counter_for(who, weapon.name)):
        return []
    left = who.counters[counter]
    return [(f"  {figure(left)} left", TEXT if left > 0 else "bad")]


def _counters(matchup: Matchup) -> str:
    """Those that are not shown beside a weapon."""
    who, weapons = matchup.who, matchup.weapons if matchup.campaign.rules.book else []
    shown = {counter_for(who, weapon.name) for weapon, _ in weapons}
    return ", ".join(f"{name} {figure(n)}" for name, n in who.counters.items() if name not in shown)


def _state(campaign: Campaign, who: Character) -> str:
    effects = (effect_text(campaign, effect) for effect in effects_on(campaign, who.id))
    return ", ".join((*condition_words(campaign, who), *effects))


def _armour(who: Character) -> str:
    return ", ".join(f"{piece.name} {piece.summary}" for piece in who.armour) or "no armour"


def _ratings(who: Character) -> str:
    skills = {name: skill.score or 0 for name, skill in who.skills.items()}
    groups = (
        ", ".join(f"{name} {figure(n)}" for name, n in each.items())
        for each in (who.attributes, skills)
    )
    return joined(*groups) or "nothing yet"


def _carried(who: Character, are_modifiers: bool) -> str:
    shown = signed if are_modifiers else figure
    return ", ".join(
        f"{each.name} {shown(each.value)}" for each in who.traits if each.kind == "gear"
    )


def _notes(who: Character) -> str:
    return " ".join(joined(who.notes[:400], who.about[:400]).split())


def _labelled(label: str, text: str, width: int, role: str = TEXT) -> list[Line]:
    rows = paragraph(text, width - LABEL, role) if text else []
    return [[(cut("" if n else label, LABEL), "muted"), *row] for n, row in enumerate(rows)]
