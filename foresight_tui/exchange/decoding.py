"""Turns a file's bytes into text."""

from foresight_tui.errors import Refusal

_GUESSES = {"sloppy-windows-1252": "Windows-1252", "macroman": "Mac Roman"}


def decoded(file: str, data: bytes) -> tuple[str, str]:
    """The text, and a remark if its encoding could only be guessed."""
    from ftfy import guess_bytes

    not_text = Refusal(f"{file} is not text that can be read. Save it as UTF-8.")
    try:
        text, encoding = guess_bytes(data)
    except UnicodeError as error:
        raise not_text from error
    if "\0" in text:
        raise not_text
    remark = ""
    if guess := _GUESSES.get(encoding):
        remark = f"{file}: assumed {guess}. If letters look wrong, undo, and save it as UTF-8."
    return text.lstrip("\ufeff"), remark
