"""Atomic, private files, and the lock that writers take turns by."""

import fcntl
import os
import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import msgspec
from tinydb.storages import Storage

from foresight_tui.errors import Refusal

PRIVATE_FILE = 0o600
PRIVATE_FOLDER = 0o700
LOCK_PATIENCE = 5
_TEMPORARY = re.compile(r"\.(?P<target>.+)\.[0-9]+\.tmp")


def is_there(path: Path) -> bool:
    """Raises if it cannot tell, where `Path.exists` would call a file out of reach missing."""
    try:
        path.stat()
    except FileNotFoundError, NotADirectoryError:
        return False
    return True


def write_atomically(path: Path, data: bytes, durable: bool = True) -> None:
    """After a crash or a full disk, the file is either the old one or the new one."""
    temporary = f"{path.parent}/.{path.name}.{os.getpid()}.tmp"
    try:
        with open(temporary, "wb", opener=lambda p, flags: os.open(p, flags, PRIVATE_FILE)) as file:
            file.write(data)
            if durable:
                file.flush()
                _sync(file.fileno())
        os.replace(temporary, path)
    except OSError:
        with suppress(OSError):
            os.unlink(temporary)
        raise
    if durable:
        sync_folder(path.parent)


def sync_folder(folder: Path) -> None:
    """The new name is in place by now, so a failure here must not read as "nothing changed"."""
    with suppress(OSError), _opened(folder) as descriptor:
        _sync(descriptor)


def _sync(descriptor: int) -> None:
    os.fsync(descriptor)
    # On macOS that reaches only the drive's cache. Network shares there refuse to do more.
    if hasattr(fcntl, "F_FULLFSYNC"):
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def target_of(name: str) -> str:
    """The file that a temporary one of ours was to become, or nothing for any other name."""
    found = _TEMPORARY.fullmatch(name)
    return found["target"] if found else ""


def remove_files(folder: Path, unwanted: Callable[[str], bool]) -> None:
    """Tidying, which never fails: what cannot be removed stays."""
    with suppress(OSError):
        for name in filter(unwanted, os.listdir(folder)):
            with suppress(OSError):
                os.unlink(folder / name)


class AtomicStorage(Storage):
    """TinyDB's file format, without its rewriting in place."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def read(self) -> dict[str, dict[str, Any]] | None:
        try:
            return msgspec.json.decode(self.path.read_bytes(), type=dict[str, dict[str, Any]])
        except FileNotFoundError:
            return None

    def write(self, data: dict[str, Any]) -> None:
        write_atomically(self.path, msgspec.json.encode(data))


@contextmanager
def locked(folder: Path, shared: bool = False) -> Iterator[None]:
    """The folder itself is the lock, so a reader writes nothing and a crash leaves nothing."""
    with _opened(folder) as descriptor:
        deadline = time.monotonic() + LOCK_PATIENCE
        while True:
            try:
                fcntl.flock(
                    descriptor, (fcntl.LOCK_SH if shared else fcntl.LOCK_EX) | fcntl.LOCK_NB
                )
                break
            except BlockingIOError:
                if time.monotonic() > deadline:
                    raise Refusal(f"Another program is still saving {folder.name}.") from None
                time.sleep(0.001)
        yield


@contextmanager
def explained(doing: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Refusal(f"Could not {doing}: {cause_of(error, doing)}.") from error


def cause_of(error: OSError, said: str = "") -> str:
    """With the file at fault, unless that has been said or is only a temporary one."""
    cause, name = error.strerror or str(error), os.path.basename(str(error.filename or ""))
    return cause if name in said or target_of(name) else f"{cause} ({error.filename})"


@contextmanager
def _opened(folder: Path) -> Iterator[int]:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        yield descriptor
    finally:
        os.close(descriptor)
