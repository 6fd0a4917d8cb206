"""Decisive Factor campaigns: the dice, the lines, kudos, fights and the screen."""

import re
from fractions import Fraction
from itertools import product
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from foresight_tui.commands.core.registry import commands_for
from foresight_tui.rules.decisive import engine
from foresight_tui.rules.decisive.engine import Attempt, Rating, Throw
from foresight_tui.rules.ruleset import RULE_SETS
from tests.tables import ESC

FOREIGN = re.compile(
    r"\b(QR\d*|SC|EF|BEF|\d+x\d|scores?|wound\w*|modifiers?|initiative|shaken|stunned|fatigue"
    r"|demeanour|recovery|startled|builder)\b",
    re.IGNORECASE,
)


@pytest.fixture
def game(new_game):
    """Ines has Agility 4, Ranged 4 and a bow of 3. Teo has Strength 5 and Melee 4."""
    return new_game("decisive", sample=True)


@pytest.fixture
def table(new_table):
    return new_table("decisive", sample=True)


def attempt(attribute, skill, assist, difficulty, edge=0, fixed=None):
    ratings = Rating("", attribute), Rating("", skill)
    return Attempt(*ratings, difficulty, (Rating("", assist),), edge > 0, edge < 0, fixed)


def faces(result):
    return result["factor"], result["fudge"], result["total"], result["success"]


# The odds

ratings, edges = st.integers(0, 9), st.integers(-1, 1)
sheets = st.tuples(ratings, ratings, ratings, st.integers(-2, 12), edges)


@pytest.mark.parametrize(
    ("edge", "chance"),
    [
        ("", "5/12"),
        ("adv", "13/18"),
        ("dis", "1/6"),
        ("adv adv", "13/18"),
        ("adv adv dis", "5/12"),
        ("fixed=skill", "2/3"),
        ("fixed=asst", "0/1"),
        ("fixed=luck", "1/2"),
        ("fixed=skill adv", "1/1"),
        ("factor=attr", "1/3"),
    ],
)
def test_the_chance_of_attribute_3_skill_4_and_assist_2_against_4(game, edge, chance):
    assert game.run(f"odds 3/4 diff=4 assist=2 {edge}")["chance"] == chance


@given(sheets)
def test_the_chance_agrees_with_a_formula(sheet):
    attribute, skill, assist, difficulty, edge = sheet

    def thirds(rating):
        return Fraction(min(3, max(0, rating + edge - difficulty + 2)), 3)

    luck = sum(map(thirds, range(1, 7))) / 6
    expected = (2 * thirds(attribute) + 2 * thirds(skill) + thirds(assist) + luck) / 6
    assert engine.chance_of(attempt(*sheet)) == expected


@given(ratings, ratings, ratings, st.integers(0, 10))
def test_advantage_is_one_step_of_difficulty(attribute, skill, assist, difficulty):
    easier = engine.chance_of(attempt(attribute, skill, assist, difficulty - 1))
    assert engine.chance_of(attempt(attribute, skill, assist, difficulty, edge=1)) == easier
    assert easier >= engine.chance_of(attempt(attribute, skill, assist, difficulty))


@given(sheets)
def test_the_grid_of_factor_and_fudge_faces_averages_to_the_chance(sheet):
    grid = product(engine.FACTOR_DIE, engine.FUDGE_DIE)
    cells = [engine.chance_on(attempt(*sheet), factor, fudge) for factor, fudge in grid]
    assert sum(cells) / 18 == engine.chance_of(attempt(*sheet))


@given(sheets, sheets)
def test_opposed_odds_mirror_and_give_ties_to_the_attacker_or_caster(one, other):
    first, second = attempt(*one), attempt(*other)
    mixed = engine.opposed_odds(first, second, "mixed")
    assert sum(mixed.values()) == 1
    assert engine.opposed_odds(second, first, "mixed")["second"] == mixed["first"]
    for rule in ("combat", "magic"):
        expected = {"first": 1 - mixed["second"], "tie": 0, "second": mixed["second"]}
        assert engine.opposed_odds(first, second, rule) == expected


def test_opposed_odds_of_two_fixed_factors(game):
    # 4 + fudge against 3 + fudge: of nine pairs, one loses and two tie.
    odds = game.run("odds oppose 4/0 fixed=attr vs 3/0 fixed=attr")["odds"]
    assert odds == {"first": "2/3", "tie": "2/9", "second": "1/9"}


def test_rolled_dice_land_as_often_as_the_odds_say(game):
    rolls = [game.run("task 3/4 diff=4 assist=2") for _ in range(360)]
    # Three standard deviations either side of 150 and 60.
    assert 122 <= sum(roll["success"] for roll in rolls) <= 178
    assert 39 <= sum(roll["factor"] == "luck" for roll in rolls) <= 81
    assert {roll["luck"] for roll in rolls} == {None, 1, 2, 3, 4, 5, 6}


def test_the_chance_of_a_reroll_keeps_the_other_dice():
    throw = Throw(attempt(3, 4, 2, 4), "attribute", 0)
    assert engine.chance_on_reroll(throw, "fudge") == Fraction(1, 3)
    assert engine.chance_on_reroll(throw, "factor") == Fraction(2, 6) + Fraction(1, 12)


# Rolling


@pytest.mark.parametrize(
    ("rating", "fudge", "hits"), [(4, 0, True), (3, 0, False), (3, 1, True), (4, -1, False)]
)
@pytest.mark.parametrize("factor", ["attribute", "skill", "assist", "luck"])
def test_the_archer_needs_a_4_in_whatever_decides_it(new_game, factor, rating, fudge, hits):
    game, other = new_game("decisive"), 0 if hits else 6
    has = dict.fromkeys(("attribute", "skill", "assist"), other) | {factor: rating}
    game.run(f"add Ash Agility={has['attribute']} Ranged={has['skill']} gear:bow={has['assist']}")
    dice = f"factor={factor} fudge={fudge} luck={rating if factor == 'luck' else other or 1}"
    shot = game.run(f"task ash agility/ranged bow diff=4 {dice}")
    assert faces(shot) == (factor, fudge, rating + fudge, hits)


@pytest.mark.parametrize(
    ("rest", "lead"),
    [
        ("agility/ranged factor=skill", "Skill decided it: Ranged 4"),
        ("ranged/wits factor=attr", "Attribute decided it: Wits 3"),
        ("wits/lore factor=skill", "Skill decided it: Lore 0"),
        ("charisma/notice factor=1", "Attribute decided it: Charisma 2"),
        ("str/ fixed=strength", "Attribute decided it: Strength 2"),
        ("agi/mel factor=asst", "Assist decided it: no help 0"),
        ("agi/mel bow help=noor assist=2 factor=assist", "Assist decided it: bow 3"),
        ("agi/mel bow help=noor,teo factor=assist", "Assist decided it: Teo Marlow's Melee 4"),
        ("agi/mel help=noor/lore factor=assist", "Assist decided it: Noor Haddad's Lore 4"),
        ("agi/ran help=ines factor=assist", "Assist decided it: no help 0"),
        ("agi/ran factor=luck luck=5", "Luck decided it: 5"),
    ],
)
def test_a_result_leads_with_what_decided_it(game, rest, lead):
    assert game.run(f"task ines {rest}")["text"].startswith(f"{lead}, fudge")


def test_gear_is_not_mistaken_for_a_name_or_a_pair(game):
    game.run("add Bowman", 'set ines "gear:block/tackle"=5', "task ines agi/ran")
    assert "bow 3" in game.run("task agi/ran bow factor=assist")["text"]
    assert game.run("task agi/ran block/tackle factor=assist fudge=0")["total"] == 5


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("task ines", "ATTRIBUTE/SKILL"),
        ("task 17x4", "ATTRIBUTE/SKILL"),
        ("task 3/4 -2", "diff=N"),
        ("task 3/4 =37", "factor="),
        ("task inez agi/ran", "Did you mean Ines Calder?"),
        ("task ines agi/rnaged", "Did you mean Ranged?"),
        ("task ines agi/ran hammer", "“hammer” means nothing"),
        ("task agi/ran", "Put a name first"),
        ("task 3/4 fudge=2", "+1, 0 or −1"),
        ("task 3/4 luck=7", "1 to 6"),
        ("task 3/4 factor=fate", "attribute, skill, assist or luck"),
        ("task 3/4 help=teo", "With which skill"),
        ("task ines agi/ran kudo=fudge", "Roll first"),
        ("party wits/notice fudge=1", "one PC at a time"),
        ("party ines wits/notice", "takes no name"),
        ("oppose 3/4", "no roll to oppose"),
        ("attack ines agi/ran", "Attack whom?"),
        ("count teo +1", "Count what"),
        ("award ines 0", "1 to 99"),
    ],
)
def test_a_bad_line_is_refused_in_this_games_words(game, line, reason):
    refusal = game.refuses(line)
    assert reason in refusal
    assert not FOREIGN.search(refusal)


def test_amending_keeps_the_dice(game):
    game.run("task ines agi/ran factor=luck")
    (first,) = game.rolls
    for change, edge in (("diff=9", 0), ("adv", 1), ("bow", 1), ("dis", 0)):
        assert game.run(f"amend {change}")["total"] == first.luck + first.fudge + edge
    assert game.run("amend fixed=skill")["total"] == 4 + first.fudge
    assert game.run("amend fixed=none")["luck"] == first.luck
    assert len(game.rolls) == 1


def test_a_saved_task_rolls_and_attacks(game):
    game.run("save shoot ines agi/ran bow", "init")
    assert game.run("task shoot factor=assist fudge=0")["total"] == 3
    assert game.run("attack shoot factor=assist fudge=0 vs s1")["first"]["total"] == 3


# Opposed rolls


@pytest.mark.parametrize(
    ("kind", "fudge", "winner", "verdict"),
    [
        ("", 0, "tie", "mixed results"),
        ("combat", 0, "first", "Ines Calder hits Teo Marlow. A tie goes to the attacker."),
        ("magic", 0, "first", "A tie goes to the caster."),
        ("", -1, "first", "Ines Calder wins."),
        ("combat", 1, "second", "Ines Calder misses Teo Marlow."),
        ("magic", 1, "second", "Teo Marlow resists"),
    ],
)
def test_the_three_tie_rules(game, kind, fudge, winner, verdict):
    sides = f"ines agi/ran factor=skill fudge=0 vs teo str/mel factor=skill fudge={fudge}"
    result = game.run(f"oppose {sides} {kind}")
    assert result["winner"] == winner
    assert verdict in result["text"]


def test_opposing_the_last_roll_keeps_its_total_and_its_secrecy(game):
    game.run("task ines agi/ran factor=skill fudge=1 secret")
    result = game.run("oppose teo str/mel factor=skill fudge=0")
    assert (result["first"]["total"], result["second"]["total"]) == (5, 4)
    assert game.run("amend adv")["winner"] == "tie"
    assert "decided" not in game.run("recap players")["text"]


def test_an_attack_remembers_its_pair_gear_target_and_defence(game):
    game.run("init", "attack agi/ran bow vs s1 str/mel")
    game.run("attack")
    own, theirs = (throw.attempt for throw in game.rolls[-2:])
    assert (own.name, own.skill.name, own.assists) == ("Ines Calder", "Ranged", (Rating("bow", 3),))
    assert (theirs.name, theirs.attribute.name, theirs.skill.name) == ("S1", "Strength", "Melee")
    game.run("attack vs s2")
    assert (game.rolls[-1].attempt.name, game.rolls[-1].attempt.skill.name) == ("S2", "Ranged")


def test_an_attack_needs_no_sheets(new_game):
    line = "attack 3/4 factor=skill fudge=0 vs 4/1 factor=attr fudge=0"
    assert new_game("decisive").run(line)["winner"] == "first"


def test_a_counter_changes_or_is_set_and_goes_by_the_start_of_its_name(game):
    game.run("count teo s1 hits +2", "count teo h +1", "count s1 hits 7")
    assert [game.run(f"show {who}")["counters"] for who in ("teo", "s1")] == [
        {"Hits": 3},
        {"Hits": 7},
    ]


# Secrets


def test_players_see_a_pcs_numbers_but_not_an_npcs(game):
    game.run(
        "task ines agi/mel help=teo factor=assist",
        "task quill wits/notice factor=attr",
        "task ines wits/notice help=quill factor=assist",
    )
    recap = game.run("recap players")["text"]
    assert "Melee 4" in recap
    assert recap.count("decided it") == 3
    assert "Wits 4" not in recap
    assert "Notice 3" not in recap


def test_players_see_nothing_of_someone_hidden(game):
    game.run("hide quill", "oppose ines wits/notice vs quill wits/notice")
    game.run("share quill", "task ines wits/notice help=quill factor=assist")
    assert "Quill" not in game.run("recap players")["text"]


# Kudos


@pytest.mark.parametrize(
    ("reroll", "expected"),
    [
        ("fudge=+1", ("luck", 1, 4, True)),
        ("ines fu =-", ("luck", -1, 2, False)),
        ("luck=6", ("luck", 0, 6, True)),
        ("fa=skill", ("skill", 0, 4, True)),
    ],
)
def test_a_kudo_rerolls_one_die_and_the_new_face_stands(game, reroll, expected):
    game.run("task ines agi/ran factor=luck fudge=0 luck=3")
    assert faces(game.run(f"kudo {reroll}")) == expected
    assert faces(game.run("amend diff=4")) == expected
    assert (game["ines"].kudos, len(game.rolls)) == (1, 1)


def test_a_second_kudo_on_one_roll_is_refused_even_after_an_amendment_and_a_restart(game):
    game.run("task ines agi/ran", "kudo fudge", "amend adv")
    game.restart()
    assert "already been spent" in game.refuses("kudo factor")
    game.run("repeat", "kudo factor")
    assert game["ines"].kudos == 0


@pytest.mark.parametrize(
    ("roll", "line", "reason"),
    [
        ("note nothing", "kudo fudge", "no roll"),
        ("task quill wits/notice", "kudo fudge", "Harbourmaster Quill has no kudos"),
        ("task 3/4", "kudo fudge", "nobody's"),
        ("task ines agi/ran", "kudo teo fudge", "not Teo Marlow's"),
        ("task ines agi/ran", "kudo", "which die"),
        ("task ines agi/ran", "kudo fudge=3", "+1, 0 or −1"),
        ("task ines agi/ran factor=skill", "kudo luck", "not thrown"),
        ("task ines agi/ran fixed=skill", "kudo factor", "not thrown"),
        ("party wits/notice", "kudo fudge", "Whose kudo?"),
    ],
)
def test_a_kudo_is_refused_with_the_reason(game, roll, line, reason):
    game.run(roll)
    assert reason in game.refuses(line)


def test_undo_gives_back_the_kudo_and_the_old_face(game):
    game.run("task ines agi/ran fudge=-1", "kudo fudge=1", "undo")
    assert (game["ines"].kudos, game.rolls[-1].fudge) == (2, -1)


def test_each_side_of_an_opposed_roll_has_its_own_kudo(game):
    game.run("oppose ines agi/ran fixed=skill fudge=0 vs teo str/mel fixed=skill fudge=-1")
    assert game.run("kudo teo fudge=1")["winner"] == "second"
    assert game.run("kudo ines fudge=1")["winner"] == "tie"
    assert "already" in game.refuses("kudo teo fudge")


def test_a_pc_spends_a_kudo_on_their_defence(game):
    game.run("init", "attack s1 agi/mel vs teo str/mel", "attack s1")
    attack = game.rolls[-2]
    assert game.run("kudo fudge=1")["second"]["fudge"] == 1
    assert (game.rolls[-2], game["teo"].kudos) == (attack, 1)


def test_a_kudo_in_a_party_roll_leaves_the_others_dice_alone(game):
    before = game.run("party wits/notice")["rolls"]
    after = game.run("kudo ines factor=luck")["rolls"]
    assert (after[0]["name"], after[0]["factor"]) == ("Ines Calder", "luck")
    assert after[1:] == before[1:]


def test_only_starting_a_session_tops_kudos_up(game):
    game.run("set ines kudos=0", "award teo 3")
    game.restart()
    assert game["ines"].kudos == 0
    game.run("session start")
    assert [game[who].kudos for who in ("ines", "noor", "teo")] == [2, 2, 5]


# Sheets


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


# The screen


def test_the_composer_shows_the_chance_of_each_factor_and_fudge_face(table):
    table.type("2abow\n")
    assert table.row("bow 3").split()[-4:-1] == ["0%", "0%", "100%"]
    assert table.row("d6").split()[-4:-1] == ["33%", "50%", "67%"]
    assert "7/12 = 58% against difficulty 4" in table.screen
    assert "2 kudos" in table.screen


@pytest.mark.parametrize(
    ("keys", "difficulty"), [("++-", 5), ("d7\n", 7), ("adiff=6\n+", 7), ("d1\n--", 0)]
)
def test_the_composer_sets_the_difficulty(table, keys, difficulty):
    screen = table.type(f"2{keys}")
    assert f"Difficulty {difficulty}" in screen
    assert f"against difficulty {difficulty}" in screen


@pytest.mark.parametrize(
    ("keys", "result"),
    [
        ("=skill -\n", "Skill decided it: Ranged 4, fudge −1 · 3 against 4 → failure"),
        ("v=luck + 2\n", "Luck decided it: 2, fudge +1, advantage +1 · 4 against 4"),
        ("f=0\n", "Attribute decided it: Agility 4, fudge 0"),
        ("lljjljjjj =asst 0\n", "Assist decided it: Teo Marlow's Melee 4"),
        ("abow\nj=asst 0\n", "Assist decided it: no help 0"),
        ("n3/5\n=skill 0\n", "Skill decided it: 5"),
    ],
)
def test_the_composer_takes_typed_dice(table, keys, result):
    assert result in table.type(f"2{keys}")


def test_the_kudo_line_shows_which_die_is_worth_rerolling(table):
    assert "A new fudge die succeeds 2/3" in table.type("2=skill -\nK")
    assert "1 kudo left" in table.type("fu\n")


def test_the_tabs_that_the_game_lacks_are_not_shown(table):
    tabs = re.findall(r"\d \w+", table.screen.splitlines()[0])
    assert tabs == ["1 Characters", "2 Task", "3 Combat", "6 Log", "7 Rules"]


def foreign_lines(text):
    return {line.strip(" │") for line in text.splitlines() if FOREIGN.search(line)}


@pytest.mark.parametrize("sample", [True, False])
def test_no_key_on_any_tab_brings_up_a_foresight_term(new_table, sample):
    table, seen = new_table("decisive", sample=sample), set()
    for tab in list(table.board.tabs.values()):
        for key in table.board.keymap.on(table.campaign.rules, tab.name):
            if key not in "Qz?":
                for keys in (str(tab.number), key, "\n", ESC, ESC):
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
