"""Plain and opposed rolls, and what the players see of them."""

import re

import pytest

from foresight_tui.rules.decisive.factors import Rating
from tests.game.decisive.helpers import faces

FOREIGN = re.compile(
    r"\b(QR\d*|SC|EF|BEF|\d+x\d|scores?|wound\w*|modifiers?|initiative|shaken|stunned|fatigue"
    r"|demeanour|recovery|startled|builder)\b",
    re.IGNORECASE,
)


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
        ("task ines agi/ran kudo=fudge", "not a die or an option"),
        ("party wits/notice fudge=1", "one at a time"),
        ("party ines wits/notice", "takes no name"),
        ("oppose 3/4", "no roll to oppose"),
        ("attack ines agi/ran", "Attack whom?"),
        ("count teo +1", "Which counter"),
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
    assert game.run("attack shoot factor=assist fudge=0 vs s1 2/2")["first"]["total"] == 3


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
    assert "How does S2 defend?" in game.refuses("attack vs s2")
    assert "nobody called" in game.refuses("attack vs zed")


def test_an_attack_needs_no_sheets(new_game):
    line = "attack 3/4 factor=skill fudge=0 vs 4/1 factor=attr fudge=0"
    assert new_game("decisive").run(line)["winner"] == "first"


def test_a_counter_changes_or_is_set_and_goes_by_the_start_of_its_name(game):
    game.run("count teo s1 hits +2", "count teo h +1", "count s1 hits 7")
    assert [game.run(f"show {who}")["counters"] for who in ("teo", "s1")] == [
        {"Hits": 3},
        {"Hits": 7},
    ]


def test_players_see_a_pcs_numbers_but_not_an_npcs(game):
    game.run(
        "task ines agi/mel help=teo factor=assist",
        "task quill wits/notice factor=attr",
        "task ines wits/notice help=quill factor=assist",
    )
    recap = game.run("recap players")["text"]
    assert "Melee 4" in recap
    assert recap.count("decided it") == 2
    assert "Wits 4" not in recap
    assert "Notice 3" not in recap


def test_players_see_nothing_of_someone_hidden(game):
    game.run("hide quill", "oppose ines wits/notice vs quill wits/notice")
    game.run("share quill", "task ines wits/notice help=quill factor=assist")
    assert "Quill" not in game.run("recap players")["text"]
