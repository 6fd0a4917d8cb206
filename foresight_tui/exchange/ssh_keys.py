"""A player's public key, and the authorized_keys line that binds it to one command."""

import base64
import shlex
from collections.abc import Sequence
from pathlib import Path

from foresight_tui.errors import Refusal
from foresight_tui.exchange.decoding import decoded
from foresight_tui.text import clean

LARGEST_KEY_FILE = 20_000
# By type, the number of fields in a key.
_FIELDS = {
    "ssh-ed25519": 2,
    "ssh-rsa": 3,
    **{f"ecdsa-sha2-nistp{bits}": 3 for bits in (256, 384, 521)},
    "sk-ssh-ed25519@openssh.com": 3,
    "sk-ecdsa-sha2-nistp256@openssh.com": 4,
}


def public_key(path: Path) -> str:
    """Its type and its body. Nothing else of the file is used, or repeated in a refusal."""
    with path.open("rb") as file:
        data = file.read(LARGEST_KEY_FILE + 1)
    name = clean(path.name)
    text, _ = decoded(name, data)
    if "PRIVATE KEY" in text or "PuTTY-User-Key-File" in text:
        raise Refusal(
            f"{name} is a private key, which its owner should never send. "
            "They should make a new one, and send the file that ends in .pub."
        )
    if "BEGIN SSH2 PUBLIC KEY" in text:
        raise Refusal(f"{name} is in PuTTY's form. `ssh-keygen -i -f FILE` converts it.")
    lines = [line.split() for line in text.splitlines() if line.strip()[:1] not in ("", "#")]
    if len(data) > LARGEST_KEY_FILE or not lines or not all(map(_is_key, lines)):
        raise Refusal(
            f"{name} is not a public key. One is a single line that starts ssh-ed25519 or so."
        )
    if len(lines) > 1:
        raise Refusal(f"{name} holds {len(lines)} keys. Invite one at a time.")
    return " ".join(lines[0][:2])


def _is_key(words: list[str]) -> bool:
    """Each field follows its length, and the first is the type again. So a cut shows."""
    try:
        rest, fields = base64.b64decode(words[1], validate=True), []
    except IndexError, ValueError:
        return False
    while len(rest) >= (end := 4 + int.from_bytes(rest[:4])):
        fields.append(rest[4:end])
        rest = rest[end:]
    return not rest and len(fields) == _FIELDS.get(words[0]) and fields[0] == words[0].encode()


def authorized_line(key: str, command: Sequence[str], comment: str) -> str:
    if any(letter in "\r\n" for word in command for letter in word):
        raise Refusal("A path with a line break in it cannot go in authorized_keys.")
    # The shell reads the command, once sshd has taken the backslash from each quote.
    quoted = shlex.join(command).replace('"', '\\"')
    return f'restrict,pty,command="{quoted}" {key} {comment}'
