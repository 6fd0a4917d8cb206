"""What a player can do from a seat, and what the GM sees of it."""

import pytest

from foresight_tui.campaign.ask import Ask
from foresight_tui.commands import seat as seat_module
from foresight_tui.commands.registry import commands_for
from foresight_tui.commands.seat_lines import USAGE
from foresight_tui.errors import Refusal
from foresight_tui.storage import seats
from tests.seated import Player
from tests.tables import modifiers
from tests.wording.test_players import seen

both_editions = pytest.mark.parametrize("rules", ["current", "1986"])


@pytest.fixture
def rules():
    return "current"


@pytest.fixture
def gm(new_table, rules):
    table = new_table(rules)
    sheet = "Wits=3 Notice=2" if rules == "decisive" else "Search=12x5 weapon=pistol"
    table.run(f"add Amy pc {sheet} notes=cursed", f"add Bo pc {sheet}", f"add Thug {sheet}")
    table.run('add "Marta Voss" alias="the courier"', "add Assassin hidden")
    return table


@pytest.fixture
def amy(gm):
    return Player(gm, "amy")


@pytest.fixture
def bo(gm):
    return Player(gm, "bo")


@pytest.fixture
def fight(gm):
    gm.run("prepare amy bo vs thug marta assassin")
    gm.run("init amy =1 bo =20 thug =90 marta =90 assassin =90")


@both_editions
def test_a_player_rolls_their_own_task_and_the_gm_sees_the_claims(gm, amy, bo):
    rolled = amy.run("task search -2range =30")
    assert (rolled["roll"], rolled["sc"], rolled["success"]) == (30, 12 * 3, True)
    assert gm.log[-1].endswith("die typed at Amy's seat · claims −2 range")
    assert bo.log == [rolled["text"]]
    amy.run("roll 2d6")
    assert gm.log[-1].endswith("rolled at Amy's seat")


def test_odds_roll_nothing(gm, amy):
    before = gm.state
    assert amy.run("odds search -1")["sc"] == 12 * 4
    assert gm.state == before


@both_editions
def test_an_asked_roll_waits_for_its_player(gm, amy, bo):
    gm.desk.asks = False
    gm.run("ask amy search -1 for the key")
    assert amy.log == ["The GM asks you to roll Search for the key."]
    assert "Nothing is asked" in bo.refuses("answer")
    assert gm.run("seats")["awaited"] == ["Amy"]
    assert amy.run("odds answer")["sc"] == 12 * 4
    rolled = amy.run("answer 37")
    assert (rolled["roll"], rolled["sc"], rolled["success"]) == (37, 12 * 4, True)
    assert "for the key" in gm.log[-1] and not gm.campaign.all(Ask)


def test_an_asked_roll_takes_no_modifier_from_the_seat(gm, amy):
    gm.run("ask amy search")
    amy.refuses("answer +5")


def test_the_gm_answers_for_anyone_and_can_stop_asking(gm, amy):
    gm.run("ask party search")
    assert gm.run("answer bo =20")["text"].startswith("Bo")
    gm.run("unask")
    assert "Nothing is asked" in amy.refuses("answer")
    gm.run("undo")
    assert gm.run("answer")["text"].startswith("Amy")


@pytest.mark.parametrize(
    "lines",
    [
        ["ask amy search -3doom secret"],
        ["set amy track:doom=1", "ask amy search"],
        ["effect amy doom 1h -1", "ask amy search"],
        ["pin -1doom", "ask amy search -1doom"],
    ],
)
def test_a_secret_modifier_stays_secret(gm, amy, lines):
    gm.run(*lines)
    replies = [amy.tries(line) for line in ("odds answer", "odds search", "show", "answer 5")]
    assert "doom" not in str([*replies, amy.log]).lower()
    if "secret" in lines[-1]:
        assert replies[-1] == {"text": "Search · rolled 5", "roll": 5}
    elif "pin" not in lines[0]:
        assert replies[-1]["sc"] == 12 * 5 > gm.rolls[-1].sc


def test_each_player_rolls_their_own_initiative(gm, amy, bo):
    gm.run("prepare amy bo vs thug", "init thug =99")
    assert gm.run("seats")["awaited"] == ["Amy", "Bo"]
    bo.run("answer 1")
    assert gm.run("seats")["awaited"] == ["Amy"]
    amy.run("answer 30")
    assert amy.run("order")["order"] == ["Bo", "Amy"]


def test_a_player_chooses_their_defence_and_rolls_their_pain(gm, amy, fight):
    gm.run("attack thug vs amy fists =1 dc=4 location=5")
    assert "dodge" in amy.run("answer dodge =100")["text"]
    assert amy.run("answer 2")["roll"] == 2
    assert gm["amy"].wounds and gm.campaign.owed is None


def test_a_roll_owed_for_a_secret_hit_is_not_asked_of_the_seat(gm, amy):
    gm.run("damage amy dc=6 qr=3 secret")
    assert gm.campaign.owed
    assert "Nothing is asked" in amy.refuses("answer")
    assert amy.run("show")["wounds"] == 0


def test_a_player_attacks_someone_in_sight_on_their_turn(gm, amy, bo, fight):
    assert "not your turn" in bo.refuses("attack thug")
    rolled = amy.run("attack courier pistol -1range =1")
    assert modifiers(rolled)["range"] == -1 and "wounds" not in rolled
    assert gm["marta"].wounds and "Marta" not in str(rolled)


def test_a_player_waits_and_reacts(gm, amy, bo, fight):
    amy.run("wait Bo shoots")
    assert gm.run("order")["turn"] == "Bo"
    assert modifiers(amy.run("react dodge =5"))["reaction"] == -2


@pytest.mark.parametrize("line", ["attack {}", "show {}", "odds attack {}", "task {} search"])
def test_a_secret_name_is_refused_like_one_that_nobody_has(gm, amy, fight, line):
    guesses = [line.format(name) for name in ("assassin", "asasin", "marta", "voss")]
    refusals = [*map(amy.refuses, guesses)]
    gm.run("remove assassin", "rename marta Zed")
    assert refusals == [*map(amy.refuses, guesses)]


@pytest.mark.parametrize(
    "line",
    [
        *("task bo search", "task party search", "task 99x9", "task search no:wounds"),
        *(
            "task search secret",
            "task search as=mine",
            "task search vs thug search",
            "odds bo search",
        ),
        *("attack bo vs thug", "attack thug dc=99", "attack thug undefended", "attack thug rifle"),
        *("attack thug pain=100", "attack thug fists parry =100", "attack thug who=bo"),
        *("attack thug public", "attack thug 99x9", "react bo dodge", "roll 2d6 secret", "show bo"),
    ],
)
def test_a_seat_cannot_overrule_or_act_for_another(amy, fight, line):
    amy.refuses(line)


@pytest.mark.parametrize("rules", ["current", "1986", "decisive"])
def test_a_seat_has_none_of_the_gms_other_commands(gm, amy):
    for name, command in commands_for(gm.campaign.rules).items():
        if not any(own.startswith(name) for own in USAGE):
            assert "A seat cannot" in amy.refuses(
                command.examples[-1]
                if command.examples[-1:] and command.examples[-1].startswith(name)
                else name
            )


def test_a_house_rule_turns_typed_dice_off(gm, amy):
    gm.run("house typed-dice=off", "ask amy search")
    for line in ("task search =1", "roll 2d6 =6,6", "answer 1"):
        assert "do not type dice" in amy.refuses(line)
    assert amy.run("answer")["roll"]


def test_a_whisper_is_between_the_gm_and_one_player(gm, amy, bo):
    before = seen(gm)
    gm.run("whisper amy Bo and Voss have met.")
    amy.run("whisper I follow Voss.")
    assert amy.log == [
        "The GM whispers: Bo and the courier have met.",
        "You whisper: I follow Voss.",
    ]
    assert gm.log[-1] == "Amy whispers: I follow Voss."
    assert (bo.log, seen(gm)) == ([], before)


def test_a_players_own_words_cannot_test_an_alias(gm, amy):
    amy.run("task search =1 for Voss")
    assert "for Voss" in gm.run("recap story")["text"]


def test_a_seats_ids_count_only_its_own_lines(gm, amy):
    gm.run("tell One.", "note Secret.", "whisper bo Psst.", "tell Two.")
    assert [entry["id"] for entry in amy.run("log all")["entries"]] == [1, 2]


def test_the_gm_amends_and_undoes_a_players_roll(gm, amy):
    gm.desk.asks = False
    gm.run("task thug search =10")
    amy.run("task search +3luck =71")
    assert not gm.run("amend -3")["success"]
    assert "failure" in amy.log[-1]
    assert gm.run("repeat")["text"].startswith("Thug")
    gm.run("undo", "undo", "undo")
    assert amy.log == []


def test_an_earlier_roll_can_be_amended_across_a_players(gm, amy):
    first = gm.run("task thug search =10", "log all")["entries"][-1]["id"]
    amy.run("task search -1dark", "whisper hello")
    after = gm.log[-2:]
    gm.run(f"amend entry={first} -1")
    assert gm.log[-2:] == after


def test_a_seat_follows_a_rename_and_says_when_its_character_is_gone(gm, amy):
    gm.run("rename amy Beth")
    assert amy.run("show")["name"] == "Beth"
    gm.run("remove beth", "add Amy pc")
    for line in ("show", "log", "task search", "whisper hello", "order", "answer"):
        assert "no longer in the game" in amy.refuses(line)


@pytest.mark.parametrize("name", ["thug", "assassin", "nobody"])
def test_only_a_pc_has_a_seat(gm, name):
    with pytest.raises(Refusal, match="is not the name of one PC"):
        Player(gm, name)


def test_a_flood_is_refused_even_after_connecting_again(gm, amy, bo, monkeypatch):
    monkeypatch.setattr(seats.time, "time", lambda: 1000.0)
    amy.run(*["roll 1d6"] * seat_module.MOST_CHANGES)
    assert "60 changes in a minute" in Player(gm, "amy").refuses("roll 1d6")
    assert amy.run("odds search") and bo.run("roll 1d6")
    monkeypatch.setattr(seats.time, "time", lambda: 1060.0)
    assert amy.run("roll 1d6")["total"]


def test_a_damaged_save_tells_the_player_nothing_of_it(gm, amy):
    gm.desk.store.path.write_text('{"Marta": ')
    assert amy.refuses("show") == "The game cannot be read or saved just now. Tell the GM."


@pytest.mark.parametrize("rules", ["decisive"])
class TestDecisiveFactor:
    def test_an_asked_roll_and_a_kudo(self, gm, amy, bo):
        gm.run("award party", "ask amy wits/notice diff=3")
        assert amy.run("answer factor=skill fudge=0")["success"] is False
        gm.run("task thug wits/notice", "note Hm.")
        assert "no roll of yours" in bo.refuses("kudo fudge")
        assert amy.run("kudo fudge=+1")["success"] is True
        assert (gm["amy"].kudos, gm["bo"].kudos) == (0, 1)
        amy.refuses("kudo factor")

    def test_an_attack_leaves_the_targets_roll_to_the_game(self, gm, amy):
        gm.run("fight amy vs thug")
        for line in ("0/0", "wits/notice", "fudge=-1", "dis"):
            amy.refuses(f"attack wits/notice vs thug {line}")
        amy.refuses("attack thug 99/99")
        result = amy.run("attack thug wits/notice factor=attr fudge=+1")
        assert result["first"]["total"] == 4 and "second" not in result
        assert gm.rolls[-1].attempt.attribute.value == 3


def test_first_aid_for_someone_who_secretly_died_is_rolled_and_does_nothing(gm, amy):
    gm.run("set bo wounds=2", "damage bo wounds=9 secret")
    assert amy.run("aid bo =1")["roll"] == 1
    assert (gm["bo"].wounds, gm["bo"].stable) == (8, False)


def test_an_asked_roll_is_not_handed_to_someone_else(gm):
    gm.run("ask amy bo search", "answer amy =37")
    assert "stays theirs" in gm.refuses("amend who=bo")
    assert gm.run("amend who=amy -1")["sc"] == 12 * 4


def test_the_gm_is_not_told_that_a_secret_roll_is_at_a_seat(gm):
    gm.run("attack thug vs amy pistol =20 location=5 secret")
    gm.board.seated = {gm["amy"].id}
    assert "not at their seat" in gm.run("seats")["text"]
    assert "pain roll" in gm.screen and "roll at their seat" not in gm.screen
    gm.run("amend public")
    assert "roll at their seat" in gm.screen


def test_a_seat_learns_nothing_of_the_gms_names_from_using_the_same(gm, amy):
    def replies():
        lines = ("task search -1 drugged =50", "attack thug pistol cover =99")
        return [amy.tries(line) for line in lines]

    gm.run("fight amy vs thug", "init amy =1 thug =99")
    before = replies()
    gm.run("task bo search -2 cover", "effect amy drugged 1h +0")
    assert replies() == before
