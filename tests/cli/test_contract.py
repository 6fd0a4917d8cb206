"""The command contract, for every rule set, both in-process and through `foresight run --json`."""

import ast
import json
import subprocess
import sys
from pathlib import Path

import pytest

import foresight_tui
from foresight_tui.errors import Refusal
from foresight_tui.rules.ruleset import RULE_SETS
from tests.tables import FORESIGHT

EDITIONS = ("current", "1986")
every_rule_set = pytest.mark.parametrize("rules", RULE_SETS)
both_editions = pytest.mark.parametrize("rules", EDITIONS)
decisive = pytest.mark.parametrize("rules", ["decisive"])

# What differs between the games: a sheet, a roll from it, and a roll of bare numbers.
SHEET = dict.fromkeys(EDITIONS, "EN=9 juggling=17x4") | {"decisive": "agility=3 ranged=4"}
ROLL = dict.fromkeys(EDITIONS, "juggling") | {"decisive": "agility/ranged"}
BARE = dict.fromkeys(EDITIONS, "17x4") | {"decisive": "3/4"}


def foresight(*arguments, given="", before=FORESIGHT):
    return subprocess.run(
        [*before, *arguments], input=given, capture_output=True, encoding="utf-8", timeout=60
    )


def objects(process):
    return [json.loads(line) for line in process.stdout.splitlines()]


def answer(game, line):
    try:
        return {"ok": True, **json.loads(json.dumps(game.run(line)))}
    except Refusal as refusal:
        return {"ok": False, "error": str(refusal)}


@pytest.fixture(params=["in-process", "foresight run"])
def script(request, new_game, rules):
    """Runs lines on an empty campaign. Those that start with ! must be refused, and no others."""
    game = new_game(rules)

    def run(*marked):
        lines = [line.removeprefix("!") for line in marked]
        if request.param == "in-process":
            results = [answer(game, line) for line in lines]
        else:
            options = ("--saves", str(game.saves.folder), "--seed", "1", "--json", "--keep-going")
            process = foresight("run", "-c", "game", *options, given="\n".join(lines))
            assert (process.returncode, process.stderr) == (int(lines != list(marked)), "")
            results = objects(process)
        for line, result in zip(marked, results, strict=True):
            assert result["ok"] is not line.startswith("!"), (line[:80], result)
            assert isinstance(result["text" if result["ok"] else "error"], str)
            assert "fault in ForeSight TUI" not in result.get("error", "")
        return results

    return run


def pick(result, *keys):
    return tuple(result[key] for key in keys)


# The table of lines


@both_editions
def test_odds(script, rules):
    even, quarter, sure = script("odds 17x4 -2 -2 +1 +2 +1", "odds 13x1 -2", "odds 20x10")
    # QR2 is a quarter of the SC today, and was a fifth in 1986.
    good = {"current": 17, "1986": 13}[rules]
    assert pick(even, "ef", "sc", "limits") == (4, 68, [6, good, 34, 68])
    assert even["chances"] == {"1": 6, "2": good - 6, "3": 34 - good, "4": 34, "7": 28, "10": 4}
    assert pick(quarter, "ef", "sc", "limits") == (0.25, 3, [0, 0, 1, 3])
    assert sure["limits"][2:] == [98, 99]


@both_editions
def test_task_and_amend(script):
    _, task, once, twice, glued, named, log = script(
        'add "Amy Kwan" pc search=17x4',
        "task amy sear -2 =30",
        "amend -1",
        "amend -1",
        "odds sear-2-2range+1",
        "odds sear easy",
        "log all",
    )
    keys = ("ef", "sc", "roll", "qr", "success")
    assert pick(task, *keys) == (2, 34, 30, 4, True)
    assert pick(once, *keys) == (1, 17, 30, 10, False)
    assert pick(twice, *keys) == (0.5, 9, 30, 10, False)
    assert {"limits", "chances"} <= task.keys() & once.keys()
    assert (glued["ef"], named["ef"], len(log["entries"])) == (1, 5, 2)


@both_editions
def test_oppose(script, rules):
    won, lost, level = script(
        "oppose 17x4 =20 vs 12x5 =50", "oppose 17x4 =81 vs 12x5 =50", "oppose 17x4 =30 vs 17x4 =30"
    )
    assert (won["first"]["qr"], won["winner"], lost["winner"]) == (3, "first", "second")
    if rules == "current":
        assert (won["second"]["qr"], lost["second"]["qr"], level["winner"]) == (4, 4, "tie")
    else:
        # The first's QR stands in for the second's BEF, a QR7 too.
        assert (won["second"]["sc"], lost["second"]["sc"], level["winner"]) == (36, 84, "second")


@both_editions
def test_add_set_and_show(script):
    *_, slip, amy = script(
        'add "Amy Kwan" pc PC=10 EN=9 search=17x4',
        "set amy wounds=2 fatigue=3 juggling=12x5",
        "!set amy wuonds=3",
        "show amy",
    )
    assert "wounds" in slip["error"]
    assert pick(amy, "name", "kind", "wounds", "conditions") == ("Amy Kwan", "pc", 2, [])
    assert pick(amy["attributes"], "PC", "ST") == (10, 9)
    assert amy["skills"]["Search"] == {"score": 17, "bef": 4}
    assert amy["skills"]["Juggling"] == {"score": 12, "bef": 5}
    assert amy["skills"]["Stealth"].keys() == {"score", "bef"}


@every_rule_set
def test_kinds_import_and_spawn(script):
    Path("roster.csv").write_text("name,kind\nAmy Kwan,pc\nGuard,template\n")
    imported, spawned, _, *shown = script(
        "import roster.csv", "spawn guard 5", "add Voss", "show amy", "show voss", "show guard"
    )
    assert imported["names"] == ["Amy Kwan", "Guard"]
    assert spawned["names"] == ["G1", "G2", "G3", "G4", "G5"]
    assert [each["kind"] for each in shown] == ["pc", "npc", "template"]


@both_editions
def test_damage(script, rules):
    _, hit, amy = script("add Amy pc", "damage amy dc=8 qr=3 pain=10 location=5", "show amy")
    # Half of DC 8, at QR3's yield: 50% today and 75% in 1986.
    assert hit["wounds"] == amy["wounds"] == {"current": 2, "1986": 3}[rules]


@every_rule_set
def test_fight_next_leave_and_order(script):
    *_, start, second, _, listed, _, _, later = script(
        *(f"add {name} pc" for name in ("Amy", "Bo", "Cy")),
        *("fight amy bo cy", "next", "leave cy", "order", "next", "next", "order"),
    )
    assert sorted(start["order"]) == ["Amy", "Bo", "Cy"]
    assert pick(start, "round", "turn") == (1, start["order"][0])
    assert pick(second, "round", "turn") == (1, start["order"][1])
    assert sorted(listed["order"]) == ["Amy", "Bo"]
    assert later["round"] >= 2
    assert later["turn"] in ("Amy", "Bo")


@both_editions
def test_meet(script):
    bare, *_, named = script("meet unfriendly 16x5 =40", "add Voss", "add Amy pc", "meet voss amy")
    assert bare["roll"] == 40
    for result in (bare, named):
        assert {"ef", "sc", "limits", "chances", "roll", "qr", "success"} <= result.keys()
        assert result["result"] in ("S", "H") or isinstance(result["result"], int)


@every_rule_set
def test_notes_undo_log_and_recaps(script):
    *_, undone, _, redone, players, gm, _, _ = script(
        *("note butler", "tell storm", "tell calm", "undo", "log all", "redo", "log all"),
        *("recap players", "recap gm", "recap players out.md", "!recap gm out.md"),
    )
    assert [entry["text"].split()[-1] for entry in undone["entries"]] == ["butler", "storm"]
    assert redone["entries"][2]["text"].endswith("calm")
    assert gm["text"].startswith("#")
    assert "butler" in gm["text"]
    for public in (players["text"], Path("out.md").read_text()):
        assert "storm" in public
        assert "butler" not in public


@decisive
def test_decisive_odds_and_tasks(script):
    _, up, down, named, sure, skill, amended, luck = script(
        "add Amy pc agility=3 ranged=4",
        "odds 3/4 diff=4 assist=2 adv",
        "odds 3/4 diff=4 assist=2 dis",
        "odds amy agility/ranged diff=4 assist=2",
        "odds 3/4 diff=-1",
        "task 3/4 diff=4 factor=skill fudge=-1",
        "amend adv",
        "task 3/4 diff=4 factor=luck fudge=-1 luck=5",
    )
    assert [each["chance"] for each in (up, down, named, sure)] == ["13/18", "1/6", "5/12", "1/1"]
    assert [pick(each, "factor", "total", "success") for each in (skill, amended, luck)] == [
        ("skill", 3, False),
        ("skill", 4, True),
        ("luck", 4, True),
    ]


@decisive
def test_decisive_refuses_what_it_lacks(script):
    for result in script("!damage amy dc=8 qr=3", "!meet unfriendly 16x5"):
        assert "Decisive Factor has no" in result["error"]


# Names


@every_rule_set
def test_names(script):
    names = ('"Amy Kwan"', "Al", "Alma", '"Zoë Núñez"', "O'Neil", '"Amos Burke"', "Guard template")
    found = {
        "kw": "Amy Kwan",
        "AMY": "Amy Kwan",
        '"amy kwan"': "Amy Kwan",
        "al": "Al",
        "nunez": "Zoë Núñez",
        "ZOË": "Zoë Núñez",
        "o'n": "O'Neil",
        "g1": "G1",
        "g10": "G10",
    }
    *shown, ambiguous, _, _, _ = script(
        *(f"add {name}" for name in names),
        "spawn guard 10",
        *(f"show {typed}" for typed in found),
        *("!show am", "!show wan", "remove g1", "!show g1"),
    )[len(names) + 1 :]
    assert [each["name"] for each in shown] == list(found.values())
    assert "Amy Kwan" in ambiguous["error"]
    assert "Amos Burke" in ambiguous["error"]


@every_rule_set
def test_with_no_name_it_is_the_last_to_roll(script, rules):
    roll = ROLL[rules]
    *_, again, _, _, players = script(
        *(f"add {name} pc {SHEET[rules]}" for name in ("Amy", "Bo", "Cy")),
        *(f"task bo {roll}", f"task {roll}", f"!task {roll} 2", f"task cy {roll} secret"),
        "recap players",
    )
    assert "Bo" in again["text"]
    assert "Bo" in players["text"]
    assert "Cy" not in players["text"]


# Limits


@every_rule_set
def test_limits(script, rules):
    Path("long.csv").write_text("name\n" + "".join(f"N{n}\n" for n in range(20_001)))
    with Path("big.csv").open("wb") as file:
        file.truncate(21 * 2**20)
    number = "diff=" if rules == "decisive" else "-"
    beyond = {
        "note " + "x" * 3996: "4,000",
        "note " + "x" * 100_000: "4,000",
        f"task {BARE[rules]} {number}1000": "999",
        f"task 100{BARE[rules]}": "999",
        "spawn guard 501": "500",
        "roll 1001d6": "000",
        "import big.csv": "20 MB",
        "import long.csv": "20,000",
        "clock +36600d": "100 years",
    }
    _, before, *refusals, after, _, _, copies, dice, _ = script(
        *("add Guard template", "log all", *(f"!{line}" for line in beyond), "log all"),
        *("note " + "x" * 3995, f"task {BARE[rules]} {number}999"),
        *("spawn guard 500", "roll 1000d6", "clock +36500d"),
    )
    for refusal, limit in zip(refusals, beyond.values(), strict=True):
        assert limit in refusal["error"]
    assert after == before
    assert (len(copies["names"]), len(dice["dice"])) == (500, 1000)


# The process


@pytest.fixture
def campaign(rules):
    assert foresight("new", "game", "--rules", rules).returncode == 0


@every_rule_set
def test_a_refusal_stops_the_run_unless_it_keeps_going(campaign):
    stopped = foresight("run", "--json", "note a", "nonsense", "note b")
    assert (stopped.returncode, [each["ok"] for each in objects(stopped)]) == (1, [True, False])
    assert objects(stopped)[1].keys() == {"ok", "error"}
    going = foresight("run", "nonsense", "--keep-going", "--json", "note c", "log all")
    assert going.returncode == 1
    assert [entry["text"][-1] for entry in objects(going)[-1]["entries"]] == ["a", "c"]


@every_rule_set
def test_each_line_of_standard_input_is_saved_and_answered_before_the_next(campaign):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([*FORESIGHT, "run", "--json"], **pipes) as process:
        process.stdin.write("\n\ufeffnote café\r\n".encode())
        process.stdin.flush()
        assert json.loads(process.stdout.readline())["ok"]
        assert "café" in foresight("run", "log all").stdout
    assert process.returncode == 0


@every_rule_set
def test_a_seed_repeats_the_dice(campaign, rules):
    lines = [f"task {BARE[rules]}"] * 8
    one, same, other = (foresight("--seed", n, "run", "--json", *lines).stdout for n in "778")
    assert one == same != other


@every_rule_set
def test_run_never_imports_textual(campaign, rules):
    traced = [sys.executable, "-X", "importtime", *FORESIGHT[1:]]
    lines = (f"task {BARE[rules]}", "help", "rules", "add Amy", "export a.csv", "import a.csv")
    process = foresight("run", *lines, before=traced)
    imported = {line.split("|")[-1].strip().split(".")[0] for line in process.stderr.splitlines()}
    assert process.returncode == 0
    assert "msgspec" in imported
    assert not imported & {"textual", "rich"}


def test_new_list_and_choosing_a_campaign(tmp_path):
    assert foresight("new", "salt", "--rules", "decisive", "--sample").returncode == 0
    assert foresight("new", "blank").returncode == 0
    again = foresight("new", "salt")
    assert (again.returncode, again.stdout) == (1, "")
    assert {"salt", "blank"} <= set(foresight("list").stdout.replace(":", " ").split())
    assert "salt" not in foresight("list", "--saves", str(tmp_path / "other")).stdout.split()
    assert objects(foresight("-c", "salt", "run", "--json", "show ines"))[0]["kudos"] == 2
    missing = foresight("run", "-c", "nowhere", "--json", "log")
    assert (missing.returncode, objects(missing)[0]["ok"]) == (1, False)


def test_without_json_text_goes_to_standard_output_and_refusals_to_standard_error():
    foresight("new", "game")
    process = foresight("run", "odds 17x4", "nonsense")
    assert "68" in process.stdout
    assert "nonsense" in process.stderr
    assert "nonsense" not in process.stdout


def test_version():
    assert foresight("--version").stdout == f"foresight {foresight_tui.__version__}\n"


# The code


def branches_on_a_name(node):
    """A comparison, a `case` or a prefix test that involves a rule set's id or title."""
    if not isinstance(node, ast.Compare | ast.MatchValue | ast.Match | ast.Call):
        return False
    if isinstance(node, ast.Call):
        return ast.unparse(node.func).endswith(("rules.id.startswith", "rules.title.startswith"))
    names = {*RULE_SETS, *(rules.title for rules in RULE_SETS.values())}
    sides = [node.subject] if isinstance(node, ast.Match) else list(ast.iter_child_nodes(node))
    literals = (each for side in sides for each in (side, *getattr(side, "elts", ())))
    return any(isinstance(each, ast.Constant) and each.value in names for each in literals) or any(
        ast.unparse(side).endswith(("rules.id", "rules.title")) for side in sides
    )


@pytest.mark.parametrize(
    ("source", "branches"),
    [
        ("play.rules.id == wanted", True),
        ("name in ('current', '1986')", True),
        ("match name:\n case 'decisive': pass", True),
        ("play.offers(Feature.FACTORS)", False),
    ],
)
def test_a_branch_on_a_name_is_recognised(source, branches):
    assert any(map(branches_on_a_name, ast.walk(ast.parse(source)))) is branches


@pytest.mark.parametrize("layer", ["commands", "tui"])
def test_no_code_branches_on_a_rule_sets_name(layer):
    paths = list((Path(foresight_tui.__file__).parent / layer).rglob("*.py"))
    assert paths
    assert not [
        f"{path.name}:{node.lineno}"
        for path in paths
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if branches_on_a_name(node)
    ]
