"""A character as release 1.0.0 wrote it, in saves and in exports."""

from typing import Any

from foresight_tui.campaign.character import Character
from foresight_tui.campaign.state import variant
from foresight_tui.rules.ruleset import RuleSet

# Every character had all of these, whichever rule set used them.
_OF_ONE_RULE_SET = frozenset(
    "slots pools worst tracks kudos gut_wounds fatigue_spent drained load stunned_until".split()
)


def character_from_format_1(fields: dict[str, Any], rules: RuleSet) -> dict[str, Any]:
    """It takes a whole record, or just some of its fields."""
    if "tracks" in fields and not rules.book:
        fields = {**fields, "counters": fields["tracks"]}
    others = _OF_ONE_RULE_SET.difference(variant(rules, Character).__struct_fields__)
    return {name: value for name, value in fields.items() if name not in others}
