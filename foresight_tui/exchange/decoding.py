"""Turns a file's bytes into text."""

lazy from ftfy import guess_bytes

from foresight_tui.errors import Refusal

_GUESSES = {"sloppy-windows-1252": "Windows-1252", "macroman": "Mac Roman"}


def decoded(file: str, data: bytes) -> tuple[str, str]:
    """The text, and a remark if its encoding could only be guessed."""
    try:
        text, encoding = guess_bytes(data)
    except UnicodeError as error:
        raise Refusal(f"{file} is not text that can be read. Save it as UTF-8.") from error
    if (zero := text.find("\0")) >= 0:
        line = text.count("\n", 0, zero) + 1
        raise Refusal(f"{file} is not text: line {line} has a zero byte. Save it as UTF-8.")
    remark = ""
    if guess := _GUESSES.get(encoding):
        remark = f"{file}: assumed {guess}. If letters look wrong, undo, and save it as UTF-8."
    return text.lstrip("\ufeff"), remark
