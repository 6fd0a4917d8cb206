"""The game keeps to its own words and the GM's, never ForeSight's."""

import re
from itertools import product
from pathlib import Path

import pytest

from foresight_tui.commands.registry import commands_for
from foresight_tui.rules.ruleset import RULE_SETS
from foresight_tui.tui.tabs.lineup import NUMBERS
from tests.tables import ESC

FOREIGN = re.compile(
    r"\b(QR\d*|SC|EF|BEF|\d+x\d|scores?|wound\w*|modifiers?|initiative|shaken|stunned|fatigue"
    r"|demeanour|recovery|startled|builder)\b",
    re.IGNORECASE,
)


def foreign_lines(text):
    return {line.strip(" │") for line in text.splitlines() if FOREIGN.search(line)}


def test_sheets_with_the_gms_own_names_survive_a_csv(new_game):
    Path("in.csv").write_text("name,kind,attribute:Grit,Sailing,gear,kudos\nAmy,pc,5,3,oar +2,1\n")
    first, second = new_game("decisive"), new_game("decisive")
    first.run("import in.csv", "add Bo grit=1", "export out.csv")
    second.run("import out.csv")
    amy = second.run("show amy")
    assert (amy["attributes"], amy["skills"], amy["kudos"]) == ({"Grit": 5}, {"Sailing": 3}, 1)
    assert second.run("show bo")["attributes"] == {"Grit": 1}
    # (2 × 1 + 2 × ⅓ + 0 + ½) / 6
    assert second.run("odds amy grit/sail oar")["chance"] == "19/36"


@pytest.mark.parametrize("sample", [True, False])
def test_no_key_on_any_tab_brings_up_a_foresight_term(new_table, sample):
    table, seen = new_table("decisive", sample=sample), set()
    for tab in list(table.board.tabs.values()):
        for key in table.board.keymap.on(table.campaign.rules, tab.name):
            if key not in "Qz?":
                for keys in (str(NUMBERS[tab.name]), key, "\n", ESC, ESC):
                    seen |= foreign_lines(table.type(keys))
    assert not seen


def test_no_command_is_described_in_foresight_terms():
    described = (
        f"{each.name}: {text}"
        for each in commands_for(RULE_SETS["decisive"]).values()
        for text in (each.usage, each.summary, *each.examples, *(key.hint for key in each.keys))
    )
    assert not foreign_lines("\n".join(described))


def test_no_completion_is_a_foresight_term(table):
    seen = set()
    for start in ("set ines s", "set ines w", "add Bo s", "fight s", "join s", "task ines s"):
        seen |= foreign_lines(table.type(f":{start}"))
        table.type(ESC)
    assert not seen


def test_no_reply_or_refusal_uses_a_foresight_term(table):
    seen = foreign_lines(table.run("rules")["text"])
    table.run("init", "task ines agi/ran")
    tails = ("", "ines", "ines zz=zz", "ines -1", "3/4 -1000")
    for each, tail in product(commands_for(table.campaign.rules).values(), tails):
        if each.scope != "screen" and each.subject != "The campaign" and each.name != "remove":
            seen |= foreign_lines(table.type(f":{each.name} {tail}\n"))
            table.type(ESC)
    assert not seen
