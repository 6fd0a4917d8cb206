"""An evening through a real sshd and tmux, with a player watching on a restricted key."""

import base64
import os
import re
import shlex
import signal
import subprocess
import tempfile
from pathlib import Path

import pytest

from foresight_tui.campaign.order import acting
from tests.sshd import Server, program
from tests.tables import FORESIGHT
from tests.terminals import Recorder

ROOT = Path(__file__).parents[2]
SECRETS = (
    *("Quill", "Harbourmaster", "smugglers", "bonded", "Pier Nine", "tide turns"),  # the sample's
    *("xylophone", "unfriendly", "Charisma", "detected", "Security", "secret", "Stealth"),
    *("S3", "S6", "DC ", "elsewhere"),
)


def without_forecast(screen):
    """It goes on refining while the link is down."""
    return [row for row in screen.splitlines()[:23] if not row.startswith("╰")]


def documented(page, start):
    """The first example on that page that starts so."""
    text = (ROOT / "docs" / page).read_text()
    return re.search(rf"```\w+\n({re.escape(start)}.*?)\n```", text, re.DOTALL)[1]


@pytest.fixture
def game(new_game):
    game = new_game(sample=True)
    game.run("new elsewhere", "tell This is elsewhere.")
    game.restart()
    return game


@pytest.fixture
def foresight(tmp_path):
    """The command under test, for a login that has none of this environment."""
    path = tmp_path / "foresight"
    settings = [f"PYTHONPATH={ROOT}", f"FORESIGHT_CONFIG={tmp_path / 'config'}"]
    path.write_text(f'#!/bin/sh\nexec env {shlex.join([*settings, *FORESIGHT])} "$@"\n')
    path.chmod(0o700)
    return str(path)


@pytest.fixture
def server(tmp_path, game, foresight):
    (tmp_path / "home").mkdir()
    with Server(tmp_path / "home") as server:
        server.authorize(server.new_key("gm"))
        server.authorize(
            documented("players.md", "restrict")
            .replace("/path/to/foresight", foresight)
            .replace("/path/to/saves", str(game.saves.folder))
            .replace("-c harbour", "-c game")
            .replace("ssh-ed25519 AAAA…", server.new_key("player"))
        )
        yield server


@pytest.fixture
def tmux(tmp_path):
    binary, config = program("tmux"), tmp_path / "tmux.conf"
    config.write_text(documented("ssh.md", "set ") + "\n")
    # A socket's path must be short, and pytest's folders are not.
    with tempfile.TemporaryDirectory() as folder:
        command = [binary, "-S", f"{folder}/tmux", "-f", str(config)]
        yield command
        subprocess.run([*command, "kill-server"], capture_output=True)


def files_in(*folders):
    paths = [path for folder in folders for path in (folder, *folder.rglob("*"))]
    return {path: path.stat().st_mtime_ns for path in paths if path.name != "sshd.log"}


def turn_on(screen):
    return re.search(r"▶\W*(\w+)", screen)[1]


def play_until_the_fight(gm, player):
    gm.type(':session start\r:alias quill "the man in the cap"\r', until="the man in the cap")
    # The investigation.
    gm.type("tines search =12\r", until="12 against")
    player.until("Ines Calder · Search · 12 against")
    gm.type("tquill stealth =3 secret\rmthe key is in the xylophone\r", until="Noted")
    # The meeting.
    gm.type(":meet quill noor =30\r", until="Noor Haddad · meets")
    gm.type(":persuade =1 resist=98\rMQuill looks away.\r", until="looks away")
    player.until("the man in the cap looks away.")
    # The hack.
    gm.type(":begin hack ines\r:step =5 counter=1\r", until="detected")
    player.until("link · success")


def test_a_whole_evening(game, server, tmux, foresight):
    app = [foresight, "--saves", str(game.saves.folder), "-c", "game", "--seed", "1"]
    connect = server.client("gm", shlex.join([*tmux, "-u", "new", "-A", "-s", "foresight", *app]))
    with Recorder(server.client("player"), 120, 40) as player:
        player.until("It is raining.")
        with Recorder(connect, rows=24) as gm:
            gm.until("? help")
            play_until_the_fight(gm, player)
            gm.type(":init\r:next\r:reveal s3\r", until="Revealed")
            player.until("Now in sight: S1.")
            gm.type(":attack ines s3 =2 location=5 pain=1\r", until="S3 is hit")
            player.until("S1 is hit")
            before = gm.type("nmhalf a li", until="half a li")
            os.kill(gm.pid, signal.SIGKILL)
            gm.wait_for_exit()
        game.restart()
        assert turn_on(before) == acting(game.campaign).name.split()[0]
        with Recorder(connect, rows=24) as gm:
            after = gm.until(lambda screen: "half a li" in screen and "▶" in screen)
            assert without_forecast(after) == without_forecast(before)
            gm.type("ne\r:end\r:session end\r", until="Backed up")
            player.until("Session 1 ends.")
            gm.type(":copy players\r", until="Copied")
            gm.until(lambda _: base64.b64encode(b"Session 1 ends.") in gm.received)
            gm.send_bytes(b"Q")
            gm.wait_for_exit()
    recap, everything = (game.run(f"recap {whom}")["text"] for whom in ("players", "gm"))
    assert "half a line" in everything
    assert "S1 is hit" in recap
    assert all(word in everything for word in ("Quill", "xylophone", "detected", "S1", "DC "))
    # A repaint may skip the letters that are already there, so each screen shown is read too.
    for heard in (player.received.decode(), recap, *player.screens):
        assert not [secret for secret in SECRETS if secret in heard]


def test_without_tmux_a_dropped_link_resumes_on_the_same_turn(game, server, foresight):
    game.run("init", "next", "next")
    connect = server.client("gm", foresight, "--saves", str(game.saves.folder), "-c", "game")
    with Recorder(connect) as gm:
        gm.until("? help")
        turn = turn_on(gm.type("3", until="▶"))
    with Recorder(connect) as gm:
        assert turn_on(gm.until("▶")) == turn == acting(game.campaign).name.split()[0]


def test_the_players_key_gives_that_screen_and_nothing_else(game, server, foresight):
    before = files_in(game.saves.folder, server.folder)
    made = server.folder / "made"
    with Recorder(server.client("player", f"touch {made}; {foresight} -c elsewhere")) as player:
        player.until("It is raining.")
        player.send_bytes(b":open elsewhere\r:backup\rmnote\rt17x4\ruUy?z6\x1a\x1c\x10q")
        player.wait_for_exit()
    assert not [secret for secret in SECRETS if secret in player.received.decode()]
    command = server.client("player", f"touch {made}", terminal=False)
    piped = subprocess.run(command, input="", capture_output=True, text=True, timeout=30)
    assert (piped.returncode, piped.stdout) == (1, "")
    assert "needs a terminal" in piped.stderr
    assert files_in(game.saves.folder, server.folder) == before


def test_a_missing_campaign_names_no_other_to_the_players(game, server):
    game.folder.rename(game.folder.with_name("gamekeeper"))
    with Recorder(server.client("player")) as player:
        player.until("cannot be shown")
    assert not re.search(rb"gamekeeper|elsewhere|/", player.received)


@pytest.mark.parametrize(
    ("ci", "outcome"), [("true", pytest.fail.Exception), ("", pytest.skip.Exception)]
)
def test_a_missing_program_is_skipped_except_in_ci(monkeypatch, ci, outcome):
    monkeypatch.setenv("CI", ci)
    with pytest.raises(outcome, match="no-such-program is not installed"):
        program("no-such-program")
