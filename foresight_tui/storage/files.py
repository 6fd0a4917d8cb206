"""Atomic, private files, and the lock that writers take turns by."""

import fcntl
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import msgspec
from tinydb.storages import Storage

from foresight_tui.errors import Refusal

PRIVATE_FILE = 0o600
PRIVATE_FOLDER = 0o700
LOCK_PATIENCE = 5


def write_atomically(path: Path, data: bytes, durable: bool = True) -> None:
    """After a crash or a full disk, the file is either the old one or the new one."""
    temporary = f"{path.parent}/.{path.name}.{os.getpid()}.tmp"
    try:
        with open(temporary, "wb", opener=lambda p, flags: os.open(p, flags, PRIVATE_FILE)) as file:
            file.write(data)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        os.replace(temporary, path)
    except OSError:
        with suppress(OSError):
            os.unlink(temporary)
        raise
    if durable:
        # The new file is in place by now, so a failure here must not read as "nothing changed".
        with suppress(OSError), _opened(path.parent) as folder:
            os.fsync(folder)


class AtomicStorage(Storage):
    """TinyDB's file format, without its rewriting in place."""

    def __init__(self, path: Path, durable: bool = True) -> None:
        self.path = path
        self.durable = durable

    def read(self) -> dict[str, dict[str, Any]] | None:
        try:
            return msgspec.json.decode(self.path.read_bytes(), type=dict[str, dict[str, Any]])
        except FileNotFoundError:
            return None

    def write(self, data: dict[str, dict[Any, Any]]) -> None:
        write_atomically(self.path, msgspec.json.encode(data), self.durable)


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
        raise Refusal(f"Could not {doing}: {error.strerror or error}.") from error


@contextmanager
def _opened(folder: Path) -> Iterator[int]:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        yield descriptor
    finally:
        os.close(descriptor)
