import json
import os
import subprocess
from contextlib import contextmanager

from tests.sshd import program
from tests.tables import FORESIGHT


def foresight(game, *arguments):
    """As an ordinary user, whom a file's permissions bind, even where the tests run as root."""
    command = [*FORESIGHT, "--saves", str(game.saves.folder), *arguments]
    if os.geteuid() == 0:
        command[:0] = [program("setpriv"), "--bounding-set=-dac_override,-dac_read_search"]
    return subprocess.run(command, capture_output=True, text=True)


def grow(game):
    """To a sealed log, a sealed roster and a sealed undo step, none of them in a backup yet."""
    game.run("add Amy pc", *(f"roll 1d{n}" for n in range(2, 8)), "spawn thug 450")
    game.run("damage " + " ".join(f"t{n}" for n in range(1, 301)) + " dc=6")
    game.run(
        *(f"note {n}" for n in range(200)), "remove " + " ".join(f"t{n}" for n in range(2, 99))
    )
    assert {path.name[:4] for path in game.folder.glob("*-*.json")} == {"log-", "rost", "step"}
    return game


def sealed(game, kind):
    return next(game.folder.glob(f"{kind}-*.json"))


def backups_of(game, pattern="*"):
    return sorted((game.folder / "backups").glob(pattern))


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def lose(game, path):
    """Empty a sealed file in the campaign and in every backup, and start again."""
    for copy in (path, *backups_of(game, f"*/{path.name}")):
        copy.write_text("")
    game.restart()


@contextmanager
def shut(path):
    mode = path.stat().st_mode
    path.chmod(0)
    try:
        yield
    finally:
        path.chmod(mode)


def _misfile(path):
    mark, (table, records) = json.loads(path.read_bytes()).items()
    path.write_text(json.dumps(dict([mark, (table, {"99999": next(iter(records.values()))})])))


SPOILERS = {
    "deleted": lambda path: path.unlink(),
    "emptied": lambda path: path.write_text(""),
    "cut short": lambda path: path.write_bytes(path.read_bytes()[:-50]),
    "overwritten": lambda path: path.write_text("{}"),
    "misfiled": _misfile,
}
