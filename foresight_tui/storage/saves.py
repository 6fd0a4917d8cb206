"""The saves folder: its campaigns, and the little that is remembered outside them."""

import os
import re
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
from tinydb import TinyDB
from tinydb.table import Document
lazy from platformdirs import user_config_path, user_data_path

from foresight_tui.campaign.state import Campaign
from foresight_tui.errors import Refusal
from foresight_tui.storage.backups import Backups
from foresight_tui.storage.files import (
    PRIVATE_FOLDER,
    AtomicStorage,
    explained,
    is_there,
    locked,
    remove_files,
    target_of,
    write_atomically,
)
from foresight_tui.storage.format import CAMPAIGN_FILE
from foresight_tui.storage.store import Store
from foresight_tui.text import clean, fold, quote, suggestion

_MEMO_START = b'{"_default":'
_BLOCK = 4096  # bytes
PACKAGE = Path(__file__).parent.parent
_CAMPAIGN_NAME = r"\w(?:[\w '’.,&()-]{0,58}[\w)])?"


def checkout() -> Path | None:
    """The checkout that this package lives in, if it lives in one."""
    root = PACKAGE.parent
    return root if (root / "pyproject.toml").is_file() and (root / "themes").is_dir() else None


def config_folder() -> Path:
    if given := os.environ.get("FORESIGHT_CONFIG"):
        return Path(given)
    return user_config_path("foresight")


def _looks_ours(memo: bytes) -> bool:
    """A crash can leave ours cut short or zeroed. Anything else by that name is the GM's."""
    return _MEMO_START.startswith(memo[: len(_MEMO_START)].strip(b"\0"))


class Memo:
    """A small TinyDB of conveniences. Losing it loses no part of the game."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def read(self) -> dict[str, Any]:
        with suppress(OSError, ValueError, TypeError, RecursionError, msgspec.DecodeError):
            found = TinyDB(self.path, storage=AtomicStorage).get(doc_id=1)
            return dict(found) if isinstance(found, Document) else {}
        return {}

    def write(self, values: object) -> None:
        """In place while it fits one block, which is written whole and far quicker than renamed."""
        data = msgspec.json.encode({TinyDB.default_table_name: {1: values}}).ljust(_BLOCK)
        with suppress(OSError):
            old = self.path.read_bytes() if is_there(self.path) else b""
            if not _looks_ours(old):
                return
            if len(old) == len(data) == _BLOCK:
                with self.path.open("r+b", buffering=0) as file:
                    file.write(data)
            else:
                write_atomically(self.path, data, durable=False)

    def update(self, **values: str) -> None:
        known = self.read()
        if not values.items() <= known.items():
            remove_files(self.path.parent, lambda name: target_of(name) == self.path.name)
            self.write({**known, **values})


class Saves:
    def __init__(self, folder: str | Path | None = None) -> None:
        folder = folder or os.environ.get("FORESIGHT_SAVES")
        if folder:
            self.folder = Path(os.path.abspath(os.path.expanduser(folder)))
        elif root := checkout():
            self.folder = root / "saves"
        else:
            self.folder = user_data_path("foresight") / "saves"
        self.memo = Memo(self.folder / ".settings.json")

    def names(self) -> list[str]:
        """Those that cannot be read are among them, so that opening one says why."""
        with explained(f"read {self.folder}"):
            paths = self.folder.iterdir() if is_there(self.folder) else ()
            return sorted((p.name for p in paths if _is_campaign(p) or _is_shut(p)), key=fold)

    def last(self) -> str:
        """The campaign last opened, or any other, or nothing."""
        names = self.names()
        last = self.memo.read().get("campaign")
        if last in names:
            return str(last)
        return next((name for name in names if not _is_shut(self.folder / name)), "")

    def find(self, name: str) -> Path:
        if found := self._existing(name):
            return found
        advice = suggestion(name, self.names()) or " `foresight new NAME` makes one."
        raise Refusal(f"There is no campaign called {quote(clean(name))} in {self.folder}.{advice}")

    def create(self, name: str, campaign: Campaign, replace: bool = False) -> Path:
        name = clean(name)
        if not re.fullmatch(_CAMPAIGN_NAME, name) or ".." in name:
            raise Refusal(
                f"{quote(name)} cannot name a campaign. "
                "Use up to 60 letters, digits, spaces and hyphens, starting with a letter or digit."
            )
        with explained(f"make {name} in {self.folder}"):
            self.folder.mkdir(PRIVATE_FOLDER, parents=True, exist_ok=True)
            folder = self._existing(name) or self.folder / name
            folder.mkdir(PRIVATE_FOLDER, exist_ok=True)
            with locked(folder):
                if _is_campaign(folder) and not replace:
                    raise Refusal(
                        f"There is already a campaign called {folder.name}. Pick another name, "
                        "or say replace (--replace in the shell) to back it up and start over."
                    )
                if _is_campaign(folder):
                    Backups(folder).keep_as_found("before-replace")
                Store.create(folder, campaign)
        return folder

    def _existing(self, name: str) -> Path | None:
        names = self.names()
        found = [name] if name in names else [n for n in names if fold(n) == fold(name)]
        return self.folder / found[0] if found else None


def _is_campaign(folder: Path) -> bool:
    return os.path.isfile(folder / CAMPAIGN_FILE) or bool(Backups(folder).within_reach())


def _is_shut(folder: Path) -> bool:
    """A folder that cannot be entered, and is named as a campaign may be: not `lost+found`."""
    is_shut = os.path.isdir(folder) and not os.access(folder, os.X_OK)
    return is_shut and bool(re.fullmatch(_CAMPAIGN_NAME, folder.name))
