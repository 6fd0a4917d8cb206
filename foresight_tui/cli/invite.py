"""`foresight invite`: the line that gives one key one seat, and nothing else."""

import os
import sys
from argparse import Namespace
from pathlib import Path

from foresight_tui.commands.seat import pc_called
from foresight_tui.exchange.ssh_keys import authorized_line, public_key
from foresight_tui.storage.files import explained
from foresight_tui.storage.saves import Saves
from foresight_tui.storage.store import Store


def invite(saves: Saves, arguments: Namespace) -> int:
    folder = saves.find(saves.last() if arguments.campaign is None else arguments.campaign)
    pc = pc_called(Store(folder, mends=False).campaign, arguments.who)
    with explained(f"read {arguments.keyfile}"):
        key = public_key(Path(arguments.keyfile))
    # By id, which outlasts a rename.
    seat = ["seat", f"id={pc.id}", f"--saves={saves.folder}", f"--campaign={folder.name}"]
    line = authorized_line(key, [*_program(), *seat], f"foresight seat of {pc.name}")
    sys.stdout.buffer.write(os.fsencode(f"{line}\n"))
    return 0


def _program() -> list[str]:
    script = Path(sys.executable).with_name("foresight")
    return [str(script)] if script.is_file() else [sys.executable, "-P", "-m", "foresight_tui"]
