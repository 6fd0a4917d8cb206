"""A GM and three seats, through a real sshd, on the keys that `foresight invite` gives out."""

import shlex
import subprocess
from contextlib import ExitStack

import pytest

from tests.sshd import HOST, Server
from tests.tables import FORESIGHT, Game
from tests.terminals import Recorder, eventually

PLAYERS = ("ines", "teo", "wren")
SECRETS = (b"Quill", b"Pier Nine", b"smugglers", b"bonded", b"S3", b"xylophone")


@pytest.fixture
def game(tmp_path):
    return Game(tmp_path / """Gil's "saves" $(touch made) `id`""", sample=True)


@pytest.fixture
def server(tmp_path, game):
    (tmp_path / "home").mkdir()
    with Server(tmp_path / "home") as server:
        server.authorize(server.new_key("gm"))
        for who in PLAYERS:
            server.new_key(who)
            words = ["invite", who, server.folder / f"{who}.pub", f"--saves={game.saves.folder}"]
            line = subprocess.run([*FORESIGHT, *words], capture_output=True, text=True, check=True)
            server.authorize(line.stdout.strip())
        yield server


def test_a_group_roll_and_a_fight(game, server):
    game.run('rename wren "Wren Ito"', "set noor absent")
    app = shlex.join([*FORESIGHT, f"--saves={game.saves.folder}"])
    with ExitStack() as stack:
        gm = stack.enter_context(Recorder(server.client("gm", app)))
        ines, teo, wren = seats = [
            stack.enter_context(Recorder(server.client(who), 40, 20)) for who in PLAYERS
        ]
        for screen, shown in (
            (gm, "help"),
            (wren, "Wren Ito"),
            (ines, "raining"),
            (teo, "raining"),
        ):
            screen.until(shown)
        gm.type(":note xylophone\r:ask party stealth\r", until="Asked")
        for seat, die in zip(seats, ("11", "22", "33"), strict=True):
            seat.until("Roll: Stealth")
            assert b"\a" in seat.received
            seat.type(f"={die}\r", until=f"{die} against")
        ines.until("33 against")
        gm.until("die typed at Wren Ito's")

        gm.send_bytes(b":aware party alert\r:aware foes alert\r:reveal s3\r")
        gm.type(":init s1 =99 s2 =99 s3 =99 s4 =99 s5 =99 s6 =99\r", until="Initiative for")
        for seat, die in zip(seats, ("1", "20", "45"), strict=True):
            seat.until("Roll: Initiative")
            seat.type(f"{die}\r", until=lambda text: "Roll: Initiative" not in text)
        ines.until("Your turn")
        teo.type("as1\r", until="not your turn")
        ines.type("as1 -1range =100\r", until="Pistol at S1")
        gm.until("claims −1 range")

        gm.type(":attack s3 vs teo knife =1 location=5\r", until="Teo Marlow's")
        teo.type("\x07", until="Roll: Parry")
        teo.hang_up()
        teo = stack.enter_context(Recorder(server.client("teo"), 40, 20))
        teo.until("Roll: Parry")
        teo.type("100\r", until="Roll: Pain")
        teo.type("\r", until="pain roll ·")
        game.restart()
        assert game["teo"].wounds and not game.campaign.owed
        assert game.run("seats")["seated"] == ["Ines Calder", "Teo Marlow", "Wren Ito"]
        for seat in (*seats, teo):
            assert not [secret for secret in SECRETS if secret in seat.received]
    eventually(lambda: not game.run("seats")["seated"], "the seats are empty")
    assert not list(server.folder.rglob("made"))


def test_a_seats_key_gets_no_shell_command_forwarding_or_file(game, server):
    made, before = server.folder / "made", game.desk.store.path.read_bytes()
    with Recorder(server.client("ines", f"touch {made}; sh")) as seat:
        seat.until("It is raining.")
        seat.type(f":export {made}.csv\r", until="A seat cannot")
        seat.send_bytes(b"\x07\x1a\x1c\x10uUeQ")
        seat.wait_for_exit()

    def attempt(*options, command=()):
        *client, host = server.client("ines", terminal=False)
        line = [*client, *options, host, *command]
        return subprocess.run(line, input="", capture_output=True, text=True, timeout=30)

    assert "needs a terminal" in attempt(command=["cat", str(game.desk.store.path)]).stderr
    assert attempt("-s", command=["sftp"]).returncode
    assert "prohibited" in attempt("-W", f"{HOST}:{server.port}").stderr
    assert not list(server.folder.glob("made*"))
    assert game.desk.store.path.read_bytes() == before
