"""The app itself, in a real pseudo-terminal."""

import base64
import os
import re
import signal
import subprocess
from contextlib import ExitStack

import pytest

from tests.tables import BACKSPACE, DOWN, ESC, FORESIGHT, LEFT, PASTE_END, PASTE_START, RIGHT, UP
from tests.terminals import Recorder, eventually

READY = "? help"
AMY = 'add "Amy Kwan" pc firearms=17x4'


@pytest.fixture
def start():
    with ExitStack() as terminals:

        def start(game, *arguments, before=(), env=None):
            options = ["--saves", str(game.saves.folder), "--seed", "1", *arguments]
            terminal = terminals.enter_context(Recorder([*before, *FORESIGHT, *options], env=env))
            terminal.until("quit" if "watch" in arguments else READY)
            return terminal

        yield start


def kill(terminal):
    os.kill(terminal.pid, signal.SIGKILL)
    terminal.wait_for_exit()


def test_the_odds_show_before_enter_and_the_roll_survives_kill_9(game, start):
    app = start(game)
    screen = app.type("t17x4-2-2+1+2+1", until=lambda s: "17x4-2-2+1+2+1" in s and "SC 68" in s)
    assert all(limit in screen for limit in ("1–6", "7–17", "18–34", "35–68"))
    assert game.log == []
    app.type(" =34\r", until="34 against 68 → QR3")
    kill(app)
    assert "34 against 68 → QR3" in start(game).type("6", until="─ Log")


@pytest.mark.parametrize("lose", [kill, Recorder.hang_up])
def test_only_the_half_typed_line_is_lost(game, start, lose):
    app = start(game)
    app.type("mfirst\r6msecond\rmhalf a li", until="half a li")
    lose(app)
    app.wait_for_exit()
    screen = start(game).until("second")
    assert "first" in screen
    assert "half a li" not in screen
    assert game.log == ["first", "second"]


@pytest.mark.parametrize("seen", [1, 9, 25])
def test_a_kill_in_the_middle_of_a_burst_leaves_whole_actions_in_order(game, start, seen):
    app = start(game)
    app.send_bytes("".join(f"mnote {n}\r" for n in range(150)).encode())
    eventually(lambda: len(game.log) >= seen, "some notes are saved")
    kill(app)
    log = game.log
    assert len(log) >= seen
    assert log == [f"note {n}" for n in range(len(log))]


def test_lines_sent_just_before_a_hang_up_are_not_garbled(game, start):
    app = start(game)
    app.send_bytes(b"mone\rmtwo\rmthr")
    eventually(lambda: game.log, "the first note is saved")
    app.hang_up()
    app.wait_for_exit()
    assert game.log == ["one", "two"]


def test_an_evening_in_one_burst_ends_as_it_does_when_typed_slowly(new_game, new_table, start):
    keys = (
        f':{AMY}\r:add "Bo Tran" pc\rtamy fir -2 =60\re-1\r'
        f"mundo next Quit z 123\rtnever mind{ESC}1{DOWN}{UP}"
        f"mthe lmp{LEFT}{LEFT}a{RIGHT}{RIGHT}s{BACKSPACE}\r"
        f"t12x5 =50\ruU.:junk{ESC}{ESC}t{UP}{ESC}:fight amy bo vs guard 2\r\r\r\rnnnu"
        f"{DOWN}{DOWN}6mthe end\r"
    )
    slow, fast = new_table(), new_game()
    slow.type(keys, slowly=True)
    start(fast).type(keys, until="Noted: the end")
    assert fast.log == slow.log
    assert fast.state == slow.state
    # 17 × (4 − 2 − 1) = 17, and 60 is a multiple of ten.
    assert "60 against 17 → QR10" in fast.log[2]
    assert fast.log[3:5] == ["undo next Quit z 123", "the lamp"]
    assert fast.campaign.fight.round == 1


@pytest.mark.parametrize("command", [(), ("watch",)], ids=["app", "watch"])
def test_sighup_ends_the_process(game, start, command):
    app = start(game, *command)
    os.kill(app.pid, signal.SIGHUP)
    app.wait_for_exit()
    assert b"Traceback" not in app.received


@pytest.mark.parametrize("command", [(), ("watch",)], ids=["app", "watch"])
def test_a_closed_terminal_ends_the_process_with_no_sighup(game, start, command):
    app = start(game, *command, before=["env", "--block-signal=HUP"])
    app.hang_up()
    app.wait_for_exit()
    assert not app.running()


def test_a_stalled_link_loses_no_keys_and_catches_up(game, start):
    app = start(game)
    app.stall(True)
    for n in range(60):
        app.send_bytes(f"mnote {n}\r".encode())
        app.settle(0.001)
    app.stall(False)
    app.until("Noted: note 59")
    assert game.log == [f"note {n}" for n in range(60)]


def test_a_link_that_stalls_and_then_drops_ends_the_process(game, start):
    app = start(game)
    app.stall(True)
    app.send_bytes(b"mkept\r")
    eventually(lambda: game.log, "the note is saved")
    for tab in "1234567" * 6:
        app.send_bytes(tab.encode())
        app.settle(0.001)
    app.hang_up()
    app.wait_for_exit()
    assert game.log == ["kept"]


def test_invalid_bytes_are_dropped_and_a_split_character_is_kept(game, start):
    app = start(game)
    app.send_bytes(b"\xffmca\xc3f\xc3")
    app.until("caf")
    app.send_bytes(b"\xa9\x80\r")
    app.until("Noted: café")
    assert game.log == ["café"]


def test_a_large_paste_only_inserts_text(game, start):
    game.run("note kept")
    app = start(game)
    pasted = f"uQ\r{ESC}z{UP}" * 30_000
    app.type(f"{PASTE_START}{pasted}{PASTE_END}", until="Esc cancel")
    app.type(f"\x07m{PASTE_START}two\nlines{PASTE_END}\r", until="Noted: two lines")
    assert game.log == ["kept", "two lines"]


def test_escape_sequences_in_names_never_reach_a_terminal(game, start):
    name = "Eve\x1b]0;title\x07\x1b[5m\x9b5m"
    game.run(f'add "{name}" pc', f"tell {name} waves")
    app, watch = start(game), start(game, "watch")
    app.type(f':add "{PASTE_START}Ada{name}{PASTE_END}" pc\r1', until="AdaEve")
    watch.until("AdaEve")
    for terminal in (app, watch):
        for sequence in ("\x1b]0;title", "\x1b[5m", "\x9b", "title\x07"):
            assert sequence.encode() not in terminal.received


def test_each_size_is_drawn_as_the_model_has_it(new_table, start):
    table = new_table(sample=True)
    app = start(table)
    for size in [(120, 40), (60, 16), (20, 5), (80, 23)]:
        app.resize(*size)
        table.board.size = size
        for keys in ("", "1j", "2t17x4", "\x07"):
            expected = table.type(keys)
            assert app.type(keys, until=expected.__eq__) == expected


def test_a_click_switches_tabs_and_picks_a_row(game, start):
    game.run(AMY, 'add "Bo Tran" pc about=boatman')
    app = start(game)
    assert "boatman" not in app.click("Characters", until="Roster")
    assert "boatman" in app.click("Bo Tran", until="boatman")


def test_a_result_is_copied_by_osc_52(game, start):
    app = start(game)
    app.type("t17x4 =37\ry", until="Copied")
    copied = app.received.partition(b"\x1b]52;c;")[2].partition(b"\x07")[0]
    assert "37 against 68 → QR4" in base64.b64decode(copied).decode()


def test_an_old_style_click_picks_a_tab_and_undoes_nothing(game, start):
    game.run("note kept")
    app = start(game)
    app.send_bytes(b"\x1b[M u%\x1b[M#u%\x1b[M $!\x1b[M#$!")
    app.until("Roster")
    assert game.log == ["kept"]


def test_an_arrow_held_up_after_its_first_byte_gives_the_line_back(game, start):
    app = start(game)
    app.type("mthe lmp", until="the lmp")
    app.type(ESC, until=READY)
    app.type(f"[D{LEFT}a\r", until="Noted: the lamp")
    assert game.log == ["the lamp"]


@pytest.mark.parametrize(
    ("command", "keys", "shown"),
    [((), "mhalf a li", "half a li"), ((), "?", "Esc close"), (("watch",), "", "Party")],
    ids=["line", "page", "watch"],
)
def test_ctrl_l_redraws_what_other_output_has_spoilt(game, start, command, keys, shown):
    app = start(game, *command)
    app.type(keys, until=shown)
    eventually(lambda: not app.settle(0.2), "the screen is drawn")
    before = app.text
    app.print(b"\x1b[5;9r\x1b[4h\x1b[5H" + b"Broadcast message\r\n" * 9)
    app.until("Broadcast")
    assert app.type("\x0c", until=before.__eq__) == before


@pytest.mark.parametrize(
    ("term", "depths"), [("foot", {b"2"}), ("screen-256color-bce", {b"5"}), ("linux", set())]
)
def test_the_terminals_name_decides_the_colours_sent(game, start, term, depths):
    app = start(game, env={"TERM": term})
    app.type("1", until="Roster")
    assert set(re.findall(rb"[\[;]38;([25]);", app.received)) == depths


def test_z_blanks_the_screen_and_no_key_acts_behind_it(game, start):
    app = start(game)
    app.type("mthe butler did it\r", until="Noted")
    app.type("z", until=lambda screen: screen.split() == ["ForeSight"])
    app.type("uQz", until="the butler did it")
    assert game.log == ["the butler did it"]


@pytest.mark.parametrize("command", [(), ("watch",)], ids=["app", "watch"])
def test_nothing_is_sent_when_idle(game, start, command):
    app = start(game, *command)
    eventually(lambda: not app.settle(0.3), "the first screen is drawn")
    assert app.settle(1.2) == 0


def test_a_secret_sends_the_players_not_one_byte(game, start):
    watch = start(game, "watch")
    eventually(lambda: not watch.settle(0.3), "the first screen is drawn")
    game.run("note hush", "task 17x4 secret", "add Spy")
    assert watch.settle(0.8) == 0
    game.run("tell A bell rings.")
    assert "hush" not in watch.until("A bell rings.")


def test_quitting_gives_the_terminal_back(game, start):
    app = start(game)
    app.send_bytes(b"Q")
    app.wait_for_exit()
    app.settle(0.05)
    for mode in (b"1049", b"1000", b"2004"):  # the second screen, the mouse and pastes
        assert app.received.rindex(b"\x1b[?%bl" % mode) > app.received.rindex(b"\x1b[?%bh" % mode)


@pytest.mark.parametrize("command", [(), ("watch",)], ids=["app", "watch"])
def test_with_no_terminal_it_says_so_plainly(command, tmp_path):
    done = subprocess.run([*FORESIGHT, *command], input="", capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (1, "")
    assert "needs a terminal" in done.stderr
    assert "ssh -t" in done.stderr
    assert done.stderr.count("\n") == 1
    assert not (tmp_path / "saves").exists()


@pytest.mark.parametrize("keys", ["j", "t17x4"])
def test_keys_typed_before_the_first_frame_leave_no_pane_undrawn(game, keys):
    game.run(AMY)
    with Recorder([*FORESIGHT, "--saves", str(game.saves.folder), "-c", "game"]) as app:
        assert "Firearms" in app.type(keys, until="─ Modifiers")


def test_the_odds_leave_nothing_behind_after_a_resize(new_game, start):
    game = new_game(sample=True)
    game.run("forecast off")
    app = start(game)
    for key in "3tines search":
        app.type(key, until=lambda _: True)
    for size, shows in (((140, 40), "likely target"), ((80, 23), "Interaction 5")):
        app.resize(*size)
        app.until(shows)
        app.settle(0.2)
    app.type("\r", until=lambda screen: "against" in screen and "QR2 9" not in screen)
    assert "Score 16 × EF 5 = SC 80    " not in app.until("Pistol")
