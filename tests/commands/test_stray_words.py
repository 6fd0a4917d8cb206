"""A word added anywhere in a valid line is refused, or else the reply shows how it was used."""

import re
from random import Random

import pytest

from foresight_tui.commands.registry import commands_for, find
from foresight_tui.errors import Refusal
from foresight_tui.rules.ruleset import RULE_SETS

FREE_TEXT = re.compile(r"\b(TEXT|WORDS)\b")
LINES = [
    pytest.param(name, command.name, id=f"{name}-{command.name}")
    for name, rules in RULE_SETS.items()
    for command in commands_for(rules).values()
    if command.scope != "screen" and not FREE_TEXT.search(command.usage)
]
# Commands with no example in the registry, which leaves out those that need setting up.
MORE = {
    "odds": ["odds ines {ability}"],
    "save": ["save watch ines {ability}"],
    "forget": ["save watch ines {ability}", "forget watch"],
    "kudo": ["task ines {ability}", "kudo ines fudge"],
    "retarget": ["{attack}", "retarget s2"],
    "do": ["init", "do ines aim s1"],
    "hold": ["init", "hold ines dodge"],
    "fraction": ["fraction ines speed"],
    "recover": ["set teo stunned", "recover teo -1 =40"],
    "read": ["meet quill ines =1", "read quill ines -1 =40"],
    "persuade": ["meet quill ines =1", "persuade quill ines -1 =40"],
    "attitude": ["meet quill ines =1", "attitude quill friendly"],
    "step": ["begin hack ines", "step ines -1 =40"],
    "skip": ["begin hack ines", "skip"],
    "park": ["begin hack ines", "park"],
    "unpark": ["begin hack ines name=Vault", "park", "unpark vault"],
    "drop": ["begin hack ines name=Vault", "drop vault"],
}


def _tried(game, line):
    """The reply's text, if there is one. The game is left as it was."""
    steps = len(game.desk.store.undo)
    try:
        text = game.run(line)["text"]
    except Refusal:
        return None
    while len(game.desk.store.undo) > steps:
        game.run("undo")
    return text


@pytest.mark.parametrize(("rules", "name"), LINES)
def test_a_stray_word_is_never_lost(new_game, monkeypatch, tmp_path, rules, name):
    monkeypatch.chdir(tmp_path)
    game, random = new_game(rules, sample=True), Random(f"{rules} {name}")
    examples, ability = commands_for(RULE_SETS[rules])[name].examples, "search"
    attack = "attack ines s1"
    if rules == "decisive":
        ability, attack = "wits/notice", "attack ines agility/ranged vs s1 agility/melee"
    lines = examples or [line.format(ability=ability, attack=attack) for line in MORE.get(name, [])]
    for line in lines or [name]:
        parts = line.split()
        is_its_own = find(line, game.campaign.rules)[0].name == name
        for place in range(1, len(parts) + 1) if is_its_own else ():
            stray = "".join(random.choices("bcdfgjkqvwxz", k=6))
            changed = " ".join([*parts[:place], stray, *parts[place:]])
            text = _tried(game, changed)
            assert text is None or stray in text.lower(), f"{changed}\n{text}"
        if lines:
            game.run(line)
