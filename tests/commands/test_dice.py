"""Plain dice, and dice that stand for a count."""

from random import Random

import pytest

from foresight_tui.rules.formulas import each_die, read_formula, total_of, written


@pytest.fixture
def game(new_game):
    return new_game("current", sample=True)


@pytest.mark.parametrize(
    ("line", "total"),
    [
        ("roll d20+5+d6 =10,3", 18),
        ("roll 2d6+2x10 =3,4", 27),
        ("roll (2d6+2)x10 =3,4", 90),
        ("roll 2d6 + 3 =1,2", 6),
        ("roll d6+d4 =6,4", 10),
        ("roll d6 - d4 =6,4", 2),
        ("9+2d6 =1,1", 11),
        ("roll 4d6kh3 =1,6,2,5", 13),
        ("roll 4d6dl1 =1,6,2,5", 13),
        ("roll 2d20kl1–1 =17,4", 3),
        ("4dF =+,-,0,+", 1),
        ("roll 4dF+2 =-1,-1,1,0", 1),
        ("roll 1d20+4 perception =12", 16),
    ],
)
def test_all_of_it_counts(game, line, total):
    assert game.run(line)["total"] == total


@pytest.mark.parametrize(
    "dice",
    ["2d6 3", "2d6+", "d6/2", "4d6kh5", "(d6", "d20 adv", "d6 secert", "2d6!", "d6 fire +2", "5"],
)
def test_what_would_not_count_is_refused(game, dice):
    assert game.refuses(f"roll {dice}")


def test_a_label_and_dropped_dice_are_shown(game):
    assert game.run("roll 4d6kh3 luck =1,6,2,5")["text"] == "4d6kh3 · (1) 6 2 5 → 13 · for luck"


def test_an_amendment_adds_to_the_same_dice(game):
    game.run("roll 2d6x10 =3,4")
    assert game.run("amend +5")["total"] == 75


@pytest.mark.parametrize("line", ["spawn guard 1d4", "clock +1d6 hours", "count ines xp +1d6"])
def test_dice_that_gave_a_number_do_not_pass_an_amendment_to_an_earlier_roll(game, line):
    earlier = game.run("task ines search =50", "log all")["entries"][-1]["id"]
    game.run(line)
    assert "undo the line" in game.refuses("amend =3")
    assert game.run(f"amend entry={earlier} =3")["roll"] == 3


def test_dice_give_a_count_and_are_shown(game):
    result = game.run("spawn guard 1d4+1 =2")
    assert (len(result["names"]), "1d4+1 · 2 → 3" in result["text"]) == (3, True)
    assert 2 <= len(game.run("fight ines vs thug 1d4")["order"]) <= 5


def test_a_formula_reads_back_as_written_and_sums_as_python_does():
    random = Random(15)

    def made(depth):
        if depth and random.random() < 0.7:
            (a, x), (b, y), mark = made(depth - 1), made(depth - 1), random.choice("+-*")
            return f"({a}{mark}{b})", {"+": x + y, "-": x - y, "*": x * y}[mark]
        n = random.randint(1, 4)
        return random.choice([(str(n), n), (f"{n}d6", 2 * n), (f"5d8kh{n}", 2 * n)])

    for text, total in (made(3) for _ in range(300)):
        for formula in (read := read_formula(text).formula, read_formula(written(read)).formula):
            assert total_of(formula, iter([2] * len(each_die(formula)))) == total, text
