"""Scripts for `foresight run`, as people write and save them."""

import subprocess
import sys

import pytest

from tests.tables import FORESIGHT


@pytest.fixture
def run():
    subprocess.run([*FORESIGHT, "new", "game"], check=True, capture_output=True)

    def piped(script, encoding="utf-8", flags=()):
        command = [sys.executable, *flags, *FORESIGHT[1:], "run"]
        done = subprocess.run(
            command, input=script.encode(encoding), capture_output=True, timeout=60
        )
        return done.returncode, done.stdout.decode().splitlines(), done.stderr.decode()

    return piped


def test_comments_are_skipped(run):
    script = "# prep\n  #more\nadd Eva pc # she's “new\nadd Ivo #thief\nclock +5m # later\n"
    status, lines, _ = run(script + "remind bell in 5m # soon\n")
    assert (status, lines[:2]) == (0, ["Added Eva, a PC.", "Added Ivo, an NPC."])
    assert "bell" in lines[-1]
    assert not any("#" in line for line in lines)


def test_a_hash_in_a_name_or_in_free_text_is_kept(run):
    script = 'add Guard #2\nadd "Cell # 4" notes=#1\nadd #tag\nnote room # 4\nremove cell #tag\n'
    assert run(script)[1] == [
        "Added Guard #2, an NPC.",
        "Added Cell # 4, an NPC: notes #1.",
        "Added #tag, an NPC.",
        "Noted: room # 4",
        "Removed Cell # 4 and #tag.",
    ]


@pytest.mark.parametrize(
    ("encoding", "end", "guess"),
    [
        ("utf-8", "\n", ""),
        ("utf-8-sig", "\r\n", ""),
        ("utf-16", "\r\n", ""),
        ("cp1252", "\r\n", "Windows-1252"),
        ("mac-roman", "\r", "Mac Roman"),
    ],
)
def test_a_script_in_any_encoding_runs_as_the_clean_one(run, encoding, end, guess):
    status, lines, errors = run(f"add “Zoë Ek” pc{end}add\xa0Renée{end}", encoding)
    assert (status, lines) == (0, ["Added Zoë Ek, a PC.", "Added Renée, an NPC."])
    assert errors.count(f"assumed {guess}") == (1 if guess else 0)


def test_bytes_that_are_not_text_are_refused(run):
    assert run("add Zoë\n", "utf-16-le")[::2] == (
        1,
        "The script is not text: line 1 has a zero byte. Save it as UTF-8.\n",
    )


def test_a_plain_script_loads_none_of_the_libraries_for_files(run):
    status, _, trace = run("add Eva # new\n", flags=["-X", "importtime"])
    assert (status, "exchange.script" in trace) == (0, True)
    assert not any(name in trace for name in ("ftfy", "calamine", "markdown_it"))
