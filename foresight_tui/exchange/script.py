"""The lines of a script, each as soon as it has arrived."""

import io
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Callable, Iterator
from typing import BinaryIO

from foresight_tui.errors import Refusal
from foresight_tui.exchange.decoding import decoded

LONGEST_UTF16 = 20 * 2**20


def script_lines(
    stream: BinaryIO, longest: int, remark: Callable[[str], None]
) -> Iterator[str | Refusal]:
    """A line of more than `longest` characters is cut short, so an endless one is never held."""
    most = 4 * longest + 8
    # Latin-1 keeps every byte as it is, and lets the reader find all three kinds of line end.
    reader = io.TextIOWrapper(stream, "latin-1", newline="")
    remarks = {""}
    while piece := reader.readline(most):
        # Loading the decoder takes as long as a whole run, and most scripts have no need of it.
        if piece.isascii() and "\0" not in piece:
            yield piece.rstrip("\r\n")
        else:
            try:
                text, guess = decoded("The script", _whole(piece.encode("latin-1"), reader))
            except Refusal as refusal:
                yield refusal
            else:
                if guess not in remarks:
                    remarks.add(guess)
                    remark(guess)
                yield from (line.rstrip("\n") for line in io.StringIO(text, newline=None))
        while len(piece) == most and not piece.endswith(("\n", "\r")):
            piece = reader.readline(most)


def _whole(line: bytes, reader: io.TextIOWrapper) -> bytes:
    """UTF-16 has no lines until it is decoded."""
    if not line.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
        return line
    rest = reader.read(LONGEST_UTF16)
    if len(rest) == LONGEST_UTF16:
        raise Refusal("A script in UTF-16 can be at most 20 MB. Save it as UTF-8.")
    return line + rest.encode("latin-1")
