"""Staged procedures. Expected values are worked out from the rules."""

from fractions import Fraction
from random import Random

import pytest

from foresight_tui.game.procedures.odds import in_play
from foresight_tui.rules.procedures.catalogue import shipped

HOUR = 3600
both_editions = pytest.mark.parametrize("rules", ["current", "1986"])

# For a roller at 10x5: the SC of each stage, when every die is a 1 and so QR1.
STAGES = {
    "hack": [70, 50, 50, 30],
    "security tl=+1": [80, 60, 60, 40],
    "training method=cruel": [80, 60, 60, 40],
    "seduction interest=none": [30, 10, 10, 3],
    "cursory condition=3": [50, 20],
    "obvious condition=1": [40],
    "diagnostic condition=3": [40, 30],
    "design": [50],
    "construction": [40],
    "applied": [50, 40, 40],
    "theoretical data=other": [50, 30, 40],
    "teamwork parts=2": [50, 50],
    "opinion": [70],
    "hypothesis": [50],
    "confidence": [50],
    "disguise": [50],
    "pickpocket": [50],
    "stealth": [50],
    "gambling cheat=2": [70],
    "art": [50, 50],
    "improvising": [50, 50],
    "writing": [50, 50],
    "arranging": [50, 50],
    "performance": [50],
    "dance": [50, 50, 50],
    "climbing": [50],
    "suited": [50],
    "navigation": [50],
    "fix": [50, 80],
    "hot-rod": [50, 80],
    "lock lock=-1 haste=-2": [20],
    "pocket": [50],
    "sneak": [50],
    "persuade": [50],
}
# These go on whatever is rolled, and fail by being poor or seen through.
GRADED = ("disguise", "writing", "arranging", "dance")
# In these, a failure is the outcome.
FINAL = """design construction applied theoretical opinion hypothesis confidence pickpocket stealth
gambling art improvising performance navigation hot-rod pocket sneak persuade""".split()


def work(game, procedure, *dice):
    """Each stage at 10x5, with an opposition that fails unless a die says otherwise."""
    game.run(f"begin {procedure}")
    lines = (str(die) if "counter" in str(die) else f"{die} counter=99,99" for die in dice)
    return [game.run(f"step 10x5 ={line}") for line in lines]


def test_every_shipped_procedure_loads_and_is_tested_here():
    assert shipped().problems == ()
    assert {line.split()[0] for line in STAGES} == set(shipped().procedures)


@both_editions
@pytest.mark.parametrize(("procedure", "chances"), STAGES.items())
def test_a_success(new_game, rules, procedure, chances):
    steps = work(new_game(rules), procedure, *[1] * len(chances))
    assert [step["sc"] for step in steps] == chances
    assert [step["over"] for step in steps] == [False] * (len(chances) - 1) + [True]
    assert "Finished at QR" in steps[-1]["text"]
    assert not steps[-1]["detected"]


@both_editions
@pytest.mark.parametrize(("procedure", "chances"), STAGES.items())
def test_a_failure_at_the_last_stage(new_game, rules, procedure, chances):
    graded = procedure in GRADED
    earlier = [99 if graded else 1] * (len(chances) - 1)
    last = work(new_game(rules), procedure, *earlier, "99 counter=1,1")[-1]
    assert last["qr"] == 7
    if graded:
        assert "Finished at QR7" in last["text"]
    else:
        final = procedure.split()[0] in FINAL
        assert (last["over"], last["stage"], last["success"]) == (final, len(chances), False)
        assert ("Try again" in last["text"]) != final


@both_editions
def test_a_system_rolls_its_whole_security_at_ef_equal_to_the_qr(new_game, rules):
    game = new_game(rules)
    first, second = work(game, "hack security=30", "35 counter=91", "99 counter=99")
    assert [roll.sc for roll in game.rolls[1::2]] == [90, 210]
    assert (first["detected"], second["detected"]) == (False, True)
    assert second["elapsed"] == (2 + 4) * HOUR
    assert second["undetected"] == "0"
    assert "by the book" in game.run("step")["text"]


def test_players_hear_nothing_of_a_detection(game):
    game.run("add Amy pc", "begin hack amy security=33", "step =1 counter=1")
    recap = game.run("recap players")["text"]
    assert "link" in recap
    assert not any(secret in recap for secret in ("detected", "ecurity", "33"))


def test_only_the_first_two_stages_of_a_security_system_skip_without_a_warning(game):
    game.run("begin security")
    assert ["cannot be skipped" in game.run("skip")["text"] for _ in range(3)] == [0, 0, 1]


@pytest.mark.parametrize(
    ("procedure", "dice", "over", "detected"),
    # The opposition has ordinary 9s. A 25 is QR3, so at EF = QR it has SC 27.
    [
        ("confidence", "25 counter=13", True, False),
        ("confidence", "25 counter=14", True, False),
        ("disguise audience=familiar", "25 counter=13", True, True),
        ("disguise", "25 counter=13", True, False),
        ("disguise", "25 counter=6", True, True),
        ("disguise audience=familiar advice=yes", "25 counter=10", True, False),
        ("pickpocket watching=yes", "25 counter=27", True, True),
        ("pickpocket watching=yes", "25 counter=28", True, False),
        # At its own ease it has SC 45, where 22 is QR3 and 11 is QR2.
        ("stealth", "25 counter=22", True, False),
        ("stealth", "25 counter=11", True, True),
        ("stealth watching=yes", "25 counter=22", True, True),
        ("sneak", "25 counter=22", False, False),
        ("sneak", "25 counter=23", True, False),
        ("gambling cheat=3 watching=yes", "1 counter=99,27", True, True),
        ("gambling cheat=3 watching=yes house=yes", "1 counter=99,10", True, False),
    ],
)
def test_the_opposition(game, procedure, dice, over, detected):
    (step,) = work(game, procedure, dice)
    assert (step["over"], step["detected"]) == (over, detected)


@pytest.mark.parametrize(
    ("procedure", "dice", "result"),
    [
        ("art", (50, 1), "at QR4"),
        ("writing", (1, 50), "at QR3"),
        ("writing", (25, 51), "at QR4"),
        ("writing", (50, 51), "at QR7"),
        ("dance parts=5", (50, 50, 50, 50, 51), "at QR4"),
        ("performance piece=3", (1,), "at QR3"),
        ("navigation", (25,), "yield is 50%"),
        ("navigation", (51,), "yield is 25%"),
        ("confidence", ("25 counter=13",), "is not taken in"),
        ("confidence", ("25 counter=14",), "is taken in"),
        ("gambling", ("25 counter=1",), "stake is lost"),
        ("gambling", ("51 counter=100",), "pot is won"),
        ("opinion", (71,), "do not see that it is better"),
        ("fix", (51, 11), "restores 25%"),
        ("hot-rod", (50, 60), "broken"),
        ("design item=radio", (50,), "PM −1, size 150%, price 50%"),
        ("design ambitious=yes trait=pm", (25,), "PM +0, size 100%, price 85%"),
        ("design trait=size", (12,), "PM +1, size 75%, price 100%"),
        ("construction", (50,), "write-off"),
        ("training raises=4", (1, 1, 1, 1), "from 4 to 6"),
    ],
)
def test_results(game, procedure, dice, result):
    assert result in work(game, procedure, *dice)[-1]["text"]


def test_searching_for_a_fault_and_implementing_a_theory_need_qr3(game):
    assert work(game, "cursory", 26)[-1]["stage"] == 1
    assert work(game, "applied", 1, 21)[-1]["stage"] == 2


def test_stealthy_climbing_takes_the_lower_score_and_the_lower_ease(new_game):
    game = new_game("1986")
    game.run("add Amy pc Climbing=12x6 Stealth=15x4 EVA=8x5")
    assert game.run("begin climbing amy", "step")["sc"] == 12 * 4
    assert game.run("begin suited amy", "step")["sc"] == 8 * 6


def test_animals_resist_or_learn_and_a_botch_ends_it_for_that_trainer(game):
    (wary,) = work(game, "training", "35 counter=13")
    assert (wary["stage"], wary["elapsed"]) == (1, 14 * 24 * HOUR)
    (willing,) = work(game, "training animal=willing method=cruel", "35 counter=18")
    assert (willing["stage"], willing["elapsed"]) == (2, 252 * HOUR)
    assert game.run("step 10x5 =100")["over"]
    assert not game.run("add Bo", "step bo again =1 counter=1")["over"]


def test_a_meeting_carries_into_a_seduction(game):
    game.run("add Amy pc Charm=16x5", "add Bo pc Charm=16x5", "add Voss")
    game.run("meet voss bo friendly =16")
    assert game.run("begin seduction bo vs voss meeting=reverse", "step")["sc"] == 16 * (5 + 2 - 2)
    game.run("meet voss amy =1")
    assert game.run("begin seduction amy vs voss")["stage"] == 3
    assert game.run("begin seduction bo vs voss")["stage"] == 2


def test_the_books_damaged_car(game):
    car = "item=car size=large condition=3"
    assert work(game, f"cursory {car}", 25)[-1]["elapsed"] == 2 * HOUR
    diagnosis, repair = work(game, f"diagnostic {car}", 20, 5)
    assert (diagnosis["elapsed"], repair["elapsed"]) == (6 * HOUR, 30 * HOUR)
    for hours, state in (
        (6 + 12, "down to damage level 2"),
        (8, "level 1"),
        (4, "Car is repaired"),
    ):
        assert state not in game.run(f"clock +{hours * 60 - 1}m")["text"]
        assert state in game.run("clock +1m")["text"]


def treated(game):
    """Wound 3 takes 4 × 10 × 3 hours. At 20x5 −2 −1 a 20 is QR3, which takes all of them."""
    game.run("add Doc pc Repair=20x5 field:Medicine=0", "add Cy pc", "set cy wounds=3")
    game.run("begin obvious doc vs cy", "step =20")
    return game


@both_editions
def test_a_patients_levels_come_back_on_the_clock(new_game, rules):
    game = treated(new_game(rules))
    for hours, wounds in ((19, 3), (1, 2), (39, 2), (1, 1), (59, 1), (1, 0)):
        game.run(f"clock +{hours}h")
        assert game["cy"].wounds == wounds


def test_a_new_injury_stops_the_healing(game):
    treated(game).run("set cy wounds=4", "clock +21h")
    assert game["cy"].wounds == 4


def test_amending_a_cure_into_a_botch_wounds_the_patient_and_undo_restores_it(game):
    cured = treated(game)["cy"]
    assert game.run("amend -2")["qr"] == 10
    assert (game["cy"].wounds, game["cy"].course) == (4, ())
    assert in_play(game.campaign).plan.chosen("condition") == "4"
    game.run("undo")
    assert game["cy"] == cured
    assert not game.run("undo", "unpark")["over"]


def test_amending_a_stage_keeps_the_counter_rolls_die(game):
    # SC 70 gives QR3 and the system 45; SC 60 gives QR4 and the system 60.
    assert not work(game, "hack", "35 counter=50")[0]["detected"]
    amended = game.run("amend -1")
    assert (amended["qr"], amended["detected"], amended["elapsed"]) == (4, True, 4 * HOUR)


@both_editions
def test_a_built_device_is_gear_with_its_designs_pm(new_game, rules):
    game = new_game(rules)
    game.run("add Amy pc", "add Bo pc")
    work(game, "design amy item=scanner", 1)
    (built,) = work(game, "construction bo item=scanner size=small", 20)
    assert built["elapsed"] == 20 * HOUR
    assert game.run("set bo Search=10x5", "odds bo search scanner")["sc"] == 70


@both_editions
def test_a_parked_hack_survives_a_fight_and_a_restart(new_game, rules):
    game = new_game(rules)
    game.run("add Amy pc", "add Bo pc")
    before = work(game, "hack amy security=20", 1, 1)[-1]
    job = in_play(game.campaign)
    game.run("park", "fight bo vs thug 2", "next", "next", "end", "begin lock bo")
    game.restart()
    after = game.run("unpark computer")
    assert in_play(game.campaign) == job
    assert (after["stage"], after["elapsed"], after["finish"]) == (3, 2 * HOUR, before["finish"])


def test_wounds_from_a_fight_count_at_the_next_stage(game):
    game.run(
        "add Cy pc Theory=10x5 field:Programming=0",
        "begin hack cy",
        "fight cy thug",
        "set cy wounds=3",
        "end",
    )
    assert game.run("step")["sc"] == 10 * (5 + 2 - 3)


def test_a_hack_outlives_a_rename_and_a_deletion(table):
    table.run("add Cy pc", "begin hack cy", "step =1", "rename cy Cyd")
    assert "Computer intrusion · Cyd" in table.type("5")
    assert "left the roster" in table.run("remove cyd", "step")["text"]
    assert "Computer intrusion · Cy" in table.screen


def test_a_deleted_patient_is_not_mistaken_for_a_device(game):
    game.run("add Cy pc", "set cy wounds=2", "begin obvious 10x5 vs cy", "remove cy")
    assert "nothing left to mend" in game.run("step =1")["text"]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("begin hakc", "Did you mean hack"),
        ("begin hack security=0", "security"),
        ("begin obvious size=vast", "vast"),
        ("begin obvious amy vs amy", "no wounds"),
        ("step", "No procedure is under way"),
        ("unpark", "No procedure is under way"),
    ],
)
def test_refusals(game, line, reason):
    game.run("add Amy pc")
    assert reason in game.refuses(line)


def simulated(name, quality):
    """One try by a roller at 14x5: whether it finished, and whether it went undetected."""
    if name == "hack":
        stages = [quality(14 * ease) for ease in (7, 5, 5, 3)]
        return max(stages) <= 4, all(quality(5 * stage) > 4 for stage in stages)
    if name == "training":
        stages = [quality(14 * ease) for ease in (7, 5, 5, 3)]
        return all(stage <= 4 and quality(10 * stage) > 3 for stage in stages), True
    if name == "cursory":
        search = quality(70)
        return search <= 3 and quality(14 * (4 - search)) <= 4, True
    recall = quality(70)
    implement = quality(14 * (5 - recall)) if recall <= 4 else 7
    return implement <= 3 and quality(14 * (5 - implement)) <= 4, True


@pytest.mark.parametrize(("rules", "divisor"), [("current", 4), ("1986", 5)])
@pytest.mark.parametrize("line", ["hack security=5", "training vs dog", "cursory", "applied"])
def test_exact_odds_agree_with_simulation(new_game, rules, divisor, line):
    game, random, (name, _, rest) = new_game(rules), Random(3), line.partition(" ")
    exact = game.run("add Dog Initiative=10x5", f"begin {name} 14x5 {rest}")

    def quality(sc):
        die = random.randint(1, 100)
        if die > sc:
            return 10 if die % 10 == 0 else 7
        return 1 + sum(die > sc // part for part in (10, divisor, 2))

    tries = [simulated(name, quality) for _ in range(10_000)]
    assert abs(sum(done for done, _ in tries) / 10_000 - Fraction(exact["finish"])) < 0.015
    assert abs(sum(map(all, tries)) / 10_000 - Fraction(exact["undetected"])) < 0.015


@pytest.mark.parametrize("size", [(80, 23), (60, 16), (120, 40)])
def test_the_tab_shows_stages_time_and_odds(table, size):
    table.board.size = size
    table.run("add Amy pc Theory=10x5 field:Programming=0")
    screen = table.type("5\n\nr=35 counter=1\n")
    assert "QR3 done detected" in screen
    assert table.row("▶ account").split("account")[1].split()[:2] == ["Theory", "50%"]
    assert "Elapsed 2h" in screen
    assert "7.5% to finish, already detected" in table.row("From here:")


def test_a_faulty_device_works_once_it_is_repaired(new_game):
    game = new_game()
    game.run('add Amy repair=10 design:"Radio design"=+2', "begin construction amy item=radio")
    game.run("step =41")
    assert game["amy"].traits[-1].name == "Radio (faulty)"
    game.run("begin obvious amy item=radio condition=3", "step =1")
    assert game.run("odds amy repair radio")["ef"] == 7


@both_editions
@pytest.mark.parametrize(("die", "flaw"), [(51, "does not work"), (60, "dangerous")])
@pytest.mark.parametrize("who", ["amy", "10x5"])
def test_what_is_built_from_a_failed_design_shares_its_flaw(new_game, rules, die, flaw, who):
    game = new_game(rules)
    game.run("add Amy pc", "add Bo pc")
    work(game, f"design {who} item=radio", die)
    (built,) = work(game, "construction bo item=radio", 1)
    assert f"Bo has Radio ({flaw})" in built["text"]
    work(game, "obvious bo item=radio", 1)
    assert [trait.name for trait in game["bo"].traits] == [f"Radio ({flaw})"]


def test_a_sound_design_is_used_before_a_failed_one(game):
    game.run("add Amy pc")
    for die in (51, 12, 60):
        work(game, "design amy item=radio", die)
    assert "has Radio, with PM +1" in work(game, "construction amy item=radio", 1)[0]["text"]


@both_editions
@pytest.mark.parametrize(("procedure", "minutes"), [("cursory", 20), ("diagnostic", 60)])
def test_missing_spares_count_at_the_repair_and_manuals_at_both(
    new_game, rules, procedure, minutes
):
    game = new_game(rules)
    carried = 2 if procedure == "cursory" else 1
    for lack, first_ease, doubled in (("spares", 5, 1), ("manuals", 3, 2)):
        first, repair = work(game, f"{procedure} {lack}=no", 1, 1)
        assert (first["ef"], repair["ef"]) == (first_ease, 5 - carried - 2)
        # Each is a QR1, which takes half the time.
        assert first["elapsed"] == 60 * minutes * doubled // 2
        assert repair["elapsed"] - first["elapsed"] == 4 * HOUR * 2 // 2


@both_editions
@pytest.mark.parametrize("spent", [0, 4, 10])
def test_healing_starts_when_the_repair_stage_does(new_game, rules, spent):
    """At wound 2, a QR3 diagnosis takes 10 hours, and a QR1 repair 20, in thirds of 1 and 2."""
    game = new_game(rules)
    game.run("add Cy pc wounds=2", "begin diagnostic 10x5 vs cy", "step =25")
    game.run(f"clock +{spent}h", "step =1", f"clock +{16 - spent}h", "clock +39m")
    assert game["cy"].wounds == 2
    game.run("clock +1m")
    assert game["cy"].wounds == 1


def test_only_those_who_tied_gamble_again(game):
    game.run("add Al Gambling=10x5", "add Bo Gambling=10x5", "begin gambling 10x5 vs al bo")
    assert not game.run("step =20 counter=40,21")["over"]
    assert "pot is won" in game.run("step =20 counter=40")["text"]
    assert [roll.task.name for roll in game.rolls[-2:]] == ["Someone", "Bo"]


@both_editions
def test_an_animal_learns_no_more_from_a_trainer_who_botched(new_game, rules):
    game = new_game(rules)
    game.run("add Al pc", "add Bo pc", "add Dog", "add Cat", "begin training al vs dog")
    game.run("step 1x5 =100", "drop")
    warned = [
        "QR10 ended" in game.run(f"begin training {pair}")["text"]
        for pair in ("bo vs dog", "al vs cat", "al vs dog", "al vs dog")
    ]
    assert warned == [False, False, True, True]
    assert "QR10 ended" in game.run("odds step")["text"]


def test_a_botch_on_something_unnamed_is_mentioned_once(game):
    game.run("add Al pc", "begin lock al", "step =100")
    assert ["was a QR10" in game.run("begin lock al")["text"] for _ in range(2)] == [True, False]


@both_editions
def test_lacking_a_stages_field_costs_three(new_game, rules):
    game = new_game(rules)
    game.run("add Al pc", "begin hack al")
    assert game.run("odds step 10x5")["ef"] == 5 + 2 - 3
    assert game.run("set al field:Programming=-1", "odds step 10x5")["ef"] == 5 + 2 - 1
