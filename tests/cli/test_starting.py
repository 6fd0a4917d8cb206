"""What `foresight` says when it cannot start, and that it can be read."""

import shlex
import subprocess
import sys
import tempfile

import pytest

from tests.sshd import program
from tests.tables import FORESIGHT
from tests.terminals import Recorder, eventually

AS_ON_WINDOWS = """
import sys
from foresight_tui.cli.main import main
sys.platform, sys.modules["fcntl"], sys.modules["termios"] = "win32", None, None
main()
"""


@pytest.mark.parametrize("arguments", [[], ["list"], ["run", "--json", "roll d6"]])
def test_native_windows_is_told_to_use_wsl(arguments):
    command = [sys.executable, "-c", AS_ON_WINDOWS, *arguments]
    result = subprocess.run(command, capture_output=True, text=True)
    (line,) = result.stderr.splitlines()
    assert (result.returncode, "WSL" in line) == (1, True)


@pytest.mark.parametrize("rest", ["2>log", "2>&-", "watch 2>log"])
def test_a_screen_with_standard_error_sent_elsewhere_says_so_on_the_terminal(rest):
    with Recorder(["/bin/sh", "-c", f"{shlex.join(FORESIGHT)} {rest}; echo status $?"]) as terminal:
        assert "Start it without `2>`" in terminal.until("status 1")


@pytest.fixture
def tmux():
    # A socket's path must be short, and pytest's folders are not.
    with tempfile.TemporaryDirectory() as folder:
        command = [program("tmux"), "-S", f"{folder}/tmux", "-f", "/dev/null"]

        def run(*arguments):
            return subprocess.run([*command, *arguments], capture_output=True, text=True)

        yield run
        run("kill-server")


@pytest.fixture
def damaged(game):
    """The command that opens a damaged save."""
    game.desk.store.path.write_text("")
    return shlex.join([*FORESIGHT, "--saves", str(game.saves.folder)])


def shown(tmux):
    return tmux("capture-pane", "-p", "-J").stdout


def test_a_tmux_window_stays_open_until_the_refusal_has_been_read(tmux, damaged):
    tmux("new", "-d", damaged)
    eventually(lambda: "Press Enter" in shown(tmux), "it waits")
    assert "campaign.json is empty" in shown(tmux)
    tmux("send-keys", "Enter")
    eventually(lambda: tmux("has-session").returncode, "the window closes")


def test_at_a_shell_in_tmux_a_refusal_waits_for_no_key(tmux, damaged):
    tmux("new", "-d", "/bin/sh -i")
    tmux("send-keys", f"{damaged}; echo status $?", "Enter")
    eventually(lambda: "status 1" in shown(tmux), "it ends")
    assert "Press Enter" not in shown(tmux)
