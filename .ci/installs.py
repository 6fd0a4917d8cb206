"""Installs from a wheel and from a git URL, outside the checkout, and rolls a task in each."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from benchmark.terminal import Terminal  # noqa: E402


def run(*command: str | Path) -> None:
    subprocess.run(command, check=True)


def check(name: str, requirement: str | Path, home: Path) -> None:
    run(sys.executable, "-m", "venv", home / name)
    run(home / name / "bin/pip", "install", "-q", requirement)
    command = [str(home / name / "bin/foresight"), "--theme", "light"]
    with Terminal(command, rows=23, env={"HOME": str(home / name)}) as app:
        app.wait_for("Three things to try")
        app.send("t17x4 =37\r:theme\r")
        app.wait_for("high-contrast")
        app.send("\x07")
        app.wait_for("37 against 68")
    assert list((home / name).glob("**/foresight/saves/sample/campaign.json"))
    print(f"Installed from {name}: it starts with its themes and rolls a task.")


with TemporaryDirectory() as folder:
    home = Path(folder)
    run(sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "-w", home, ROOT)
    check("wheel", next(home.glob("*.whl")), home)
    check("git", f"git+{ROOT.as_uri()}", home)
