"""`foresight invite`, and `foresight run --as`."""

import base64
import json
import shlex
import subprocess
from pathlib import Path

import pytest

from tests.tables import FORESIGHT, Game


def key_of(*fields):
    body = b"".join(len(field).to_bytes(4) + field for field in fields)
    return f"{fields[0].decode()} {base64.b64encode(body).decode()}"


KEY = key_of(b"ssh-ed25519", bytes(range(32)))


@pytest.fixture
def game(tmp_path):
    game = Game(tmp_path / """the GM's "$(saves)" \\""")
    game.run("add Amy pc", "add Thug")
    return game


def foresight(game, *words):
    command = [*FORESIGHT, *words, f"--saves={game.saves.folder}", "-c", "game"]
    return subprocess.run(command, capture_output=True, text=True, timeout=60)


def invite(game, data, who="amy"):
    Path("key.pub").write_bytes(data if isinstance(data, bytes) else data.encode())
    return foresight(game, "invite", who, "key.pub")


@pytest.mark.parametrize(
    "data", [f'{KEY} amy@home" no-pty\n', f"\r\n{KEY}\r\n", f"{KEY} é\n".encode("utf-16")]
)
def test_it_prints_one_restricted_line_whose_paths_stay_text(game, data):
    (line,) = invite(game, data).stdout.splitlines()
    command, _, rest = line.removeprefix('restrict,pty,command="').rpartition('" ')
    program, *words = shlex.split(command.replace('\\"', '"'))
    assert Path(program).is_absolute()
    assert words[-4:] == [
        "seat",
        f"id={game['amy'].id}",
        f"--saves={game.saves.folder}",
        "--campaign=game",
    ]
    assert rest == f"{KEY} foresight seat of Amy"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("-----BEGIN OPENSSH PRIVATE KEY-----\nc2VjcmV0\n", "private key"),
        ("---- BEGIN SSH2 PUBLIC KEY ----\nc2VjcmV0\n", "ssh-keygen -i"),
        (f"{KEY}\n{KEY}\n", "2 keys"),
        *((bad, "not a public key") for bad in ("", "c2VjcmV0", KEY[:-8], f'command="sh" {KEY}')),
        (KEY.replace("ssh-ed25519", "ssh-rsa"), "not a public key"),
        (b"\x89PNG\0\0", "not"),
    ],
)
def test_anything_but_one_public_key_is_refused(game, data, cause):
    done = invite(game, data)
    assert (done.returncode, done.stdout) == (1, "")
    assert cause in done.stderr and "c2VjcmV0" not in done.stderr


def test_an_npc_gets_no_seat(game):
    done = invite(game, KEY, "thug")
    assert (done.returncode, done.stdout) == (1, "")


def test_run_as_has_a_seats_lines_and_limits(game):
    game.run("ask amy search -1")
    done = foresight(game, "run", "--as", "amy", "--json", "--keep-going", "answer 20", "undo")
    answered, undone = map(json.loads, done.stdout.splitlines())
    assert (answered["roll"], answered["sc"], undone["ok"]) == (20, 9 * 4, False)
