"""From format 1, that of release 1.0.0, to format 2."""

import re
from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from foresight_tui.campaign.character import Character
from foresight_tui.campaign.format_1 import character_from_format_1
from foresight_tui.campaign.roster import Roster
from foresight_tui.rules.foresight.first.pulses import ACTIONS
from foresight_tui.rules.ruleset import RuleSet
from foresight_tui.storage.migrations.chain import PlainTables
from foresight_tui.text import fold, word_starts

type Fields = dict[str, Any]  # a whole record, or the part of one that an undo step puts back
_WORD = re.compile(r"\w+")
_QUOTED = re.compile(r'"((?:[^"]|"")*)"|(vs)')
_BLOW = "blow with "


class Migration:
    def __init__(self, rules: RuleSet) -> None:
        self.rules = rules
        # A page that turns up after the upgrade has no aliases to go by, so none of it is public.
        self.mask: Callable[[str], str] = lambda line: ""

    def campaign(self, tables: PlainTables, roster: PlainTables) -> PlainTables:
        header = tables["campaign"]["1"]
        everyone = {**roster.get("characters", {}), **tables["characters"]}
        for id_ in header.get("removed", ()):
            everyone.pop(str(id_), None)
        self.mask = _masking(list(everyone.values()))
        migrated = self.sealed(tables)
        # Format 1 always had these, so a file without one is damaged.
        names = "scene characters fights combatants meetings jobs reminders tasks results owed log"
        migrated["campaign"] = {"1": {**header, "tables": names.split()}}
        return migrated | {"seen": _labels(everyone, migrated)}

    def sealed(self, tables: PlainTables) -> PlainTables:
        return {
            table: {id_: fields and self._record(table, fields) for id_, fields in records.items()}
            for table, records in tables.items()
        }

    def _record(self, table: str, fields: Fields) -> Fields:
        match table:
            case "characters":
                return character_from_format_1(fields, self.rules)
            case "combatants":
                return fields | _COMBATANTS[self.rules.id](fields)
            case "fights":
                return fields | _fight(fields)
            case "scene" if "id" in fields or "house" in fields:
                # In format 1 the order stood, unless the GM said otherwise.
                house = {"initiative_every_round": False, **fields.get("house", {})}
                return fields | {"house": house}
            case "owed":
                return _owed(fields)
            case "log":
                return fields | self._entry(fields)
            case "undo" | "redo":
                # The typed line is of no use now. Its entry lets `amend` say why it refuses.
                rolled = next(iter((fields.get("recipe") or {}).get("entries", ())), 0)
                return fields | {"patches": self.sealed(fields["patches"]), "rolled": rolled}
        return fields

    def _entry(self, fields: Fields) -> Fields:
        """Format 1 put aliases in as a line was read. They are now in the line itself."""
        if not fields.get("public"):
            return {}
        public = self.mask(fields["public"])
        ends_fight = fields.get("kind") == "fight" and public.startswith("The fight ends")
        return {"public": public, "story": f"{public}."} if ends_fight else {"public": public}


def _fight(fields: Fields) -> Fields:
    changes = {"reached": fields["place"]} if "place" in fields else {}
    if "sides" in fields:
        changes["initiative"] = {
            str(index): [side["quality"], side.get("score", 0), side.get("draw", 0)]
            for index, side in enumerate(fields["sides"])
            if side.get("quality")
        }
    return changes


def _current_combatant(fields: Fields) -> Fields:
    changes = {"trigger": fields["intent"]} if "intent" in fields else {}
    if (actions := fields.get("actions")) is not None:
        changes["actions"] = [each for each in actions if each in ("primary", "secondary")]
        changes |= {"unable": "unable" in actions, "recovering": "recovery" in actions}
    return changes


def _first_combatant(fields: Fields) -> Fields:
    changes: Fields = {}
    if "intent" in fields:
        declared = (ACTIONS.get(word) for word in fields["intent"].lower().split())
        changes["whole_pulse"] = any(cost and cost.pulses for cost in declared)
    if (actions := fields.get("actions")) is not None:
        blows = (each.removeprefix(_BLOW) for each in actions if each.startswith(_BLOW))
        changes["struck_with"] = ["" if each == "the body" else each for each in blows]
        changes["actions"] = [each for each in actions if not each.startswith(_BLOW)]
    return changes


def _decisive_combatant(fields: Fields) -> Fields:
    """Their last attack was kept as it would be typed: `"Agility/Ranged" "bow" vs "3/4"`."""
    if "weapon" not in fields:
        return {}
    sides: list[list[str]] = [[]]
    for word, versus in _QUOTED.findall(fields["weapon"]):
        sides.append([]) if versus else sides[-1].append(word.replace('""', '"'))

    def pairing(pair: str, *gear: str) -> Fields:
        ratings = [["", int(r)] if r.lstrip("-").isdigit() else [r, 0] for r in pair.split("/", 1)]
        return {"attribute": ratings[0], "skill": ratings[1], "gear": gear}

    own, theirs = (pairing(*side) for side in sides) if len(sides) == 2 else (None, None)
    return {"attacked_with": own, "answered_with": theirs}


_COMBATANTS = {
    "current": _current_combatant,
    "1986": _first_combatant,
    "decisive": _decisive_combatant,
}


def _owed(fields: Fields) -> Fields:
    kind, detail, toughness = (
        fields.get("kind"),
        fields.get("detail", ""),
        fields.get("ability", ""),
    )
    # Only an initiative roll was ever changed in part, and only in whom it waited for.
    awaited = [[kind or "initiative", who, fields.get("nth", 0)] for who in fields["whom"]]
    if not kind:
        return {"awaited": awaited}
    pending = {
        "pain": {"location": detail, "toughness": toughness, "secret": fields.get("secret", False)},
        "defence": {**(fields.get("blow") or {}), "type": "blow", "toughness": toughness},
        "recovery": {"kind": detail},
        "convalescence": {"until": fields.get("until", 0)},
        "initiative": {"fight": fields.get("fight", 0)},
    }[kind]
    return {
        "id": fields["id"],
        "pending": {"type": kind, **pending},
        "awaited": awaited,
        "origin": fields.get("origin", 0),
        "dice": {"typed": fields.get("dice", {})},
        "thrown": [[kind, who, fields.get("nth", 0) + 1] for who in fields["whom"]],
    }


def _labels(everyone: dict[str, Fields], tables: PlainTables) -> dict[str, Fields]:
    """The copies that the players have seen keep the labels that they saw."""
    begun = (fight.get("order", ()) for fight in tables["fights"].values() if fight.get("round"))
    fighting = {tables["combatants"][str(id_)]["who"] for order in begun for id_ in order}
    named = {w for entry in tables["log"].values() for w in _WORD.findall(entry.get("public", ""))}
    return {
        id_: {"id": each["id"], "label": each["name"], "template": each["template"]}
        for id_, each in everyone.items()
        if each.get("template")
        and (each["name"] in named or (each["id"] in fighting and not each.get("hidden")))
    }


def _masking(everyone: list[Fields]) -> Callable[[str], str]:
    """Just as release 1.0.0 swapped names: the whole name, and a surname that is theirs alone."""
    people = {c["id"]: Character(c["id"], c["name"], alias=c.get("alias", "")) for c in everyone}
    roster, swaps = Roster.of(people), dict[str, str]()
    for character in (each for each in people.values() if each.alias):
        # An alias stands for itself, lest a true name within it be swapped a second time.
        swaps.setdefault(character.alias, "")
        *forenames, surname = character.name.split()
        names = [character.name]
        in_alias = f" {fold(surname)} " in word_starts(fold(character.alias))
        if forenames and surname[0].isupper() and not in_alias and _is_theirs(roster, character):
            names.append(surname)
        swaps.update(dict.fromkeys((*names, *map(fold, names)), character.alias))
    aliases, by_word = {fold(name): alias for name, alias in swaps.items()}, defaultdict(list)
    for name in swaps:
        by_word[next(reversed(_WORD.findall(name.lower())), "")].append(name)

    @lru_cache(maxsize=1024)
    def pattern(words: frozenset[str]) -> re.Pattern[str]:
        names = sorted((name for word in words for name in by_word[word]), key=len, reverse=True)
        return re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, names))})(?!\w)", re.IGNORECASE)

    def mask(line: str) -> str:
        # One pattern of every name would take minutes on a long log.
        words = frozenset(by_word.keys() & {"", *_WORD.findall(line.lower())}) if swaps else None
        return (
            pattern(words).sub(lambda m: aliases.get(fold(m[0])) or m[0], line) if words else line
        )

    return mask


def _is_theirs(roster: Roster, character: Character) -> bool:
    surname = character.name.split()[-1]
    alone = roster.with_word(fold(surname)) == (character.id,)
    return alone or roster.matching(surname) == [character.id]
