"""What a page says, and what in it can be played."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from foresight_tui.adventure import markdown
from foresight_tui.adventure.page import Page
from foresight_tui.wording.pages import page_text

PAGE = """\
---
tags: [one]
---
# The Mill

A **wet** night. [[Quill|The miller]] is out. ![a map](map.png) <b>Bold</b> <!-- unseen -->

> The wheel is still. %%It is jammed.%%

- [ ] Flour on the stair. `task ines search for the stair`
- [x] A boot.

| d6 | who comes |
|---|---|
| 1–5 | nobody |
| 6 | `spawn smuggler 2` |

```foresight
# the fight
pin -1 dust   # from the sacks
roll 2d6
```
"""


def test_a_page_has_its_title_text_and_actions(vault):
    page = vault.page(PAGE)
    assert page["title"] == "The Mill"
    assert page["actions"] == [
        "task ines search for the stair",
        "spawn smuggler 2",
        "pin -1 dust",
        "roll 2d6",
    ]
    kinds = [each["kind"] for each in page["playables"]]
    assert kinds == ["quote", "clue", "line", "clue", "table", "line", "block"]
    assert "A wet night. The miller is out. [image: a map] Bold" in page["text"]
    assert not any(mark in page["text"] for mark in ("tags", "%%", "<", "**", "[["))


def test_a_page_with_no_first_heading_is_titled_by_its_file(vault):
    assert vault.page("Words.\n\n# Later", "Scene 2")["title"] == "Scene 2"
    assert vault.page("", "Empty")["title"] == "Empty"


@pytest.mark.parametrize(
    "saved",
    [
        PAGE.replace("\n", "\r\n").encode(),
        PAGE.replace("\n", "\r").encode(),
        PAGE.encode("utf-8-sig"),
        PAGE.encode("utf-16"),
        PAGE.encode("cp1252"),
        PAGE.rstrip().encode(),
        f"\n\n{PAGE}".encode(),
        PAGE.replace(" ", "\xa0").encode(),
        PAGE.replace("# The Mill", "\x1b[32m# The Mill\x1b[0m").encode(),
        PAGE.replace("2` |\n", "2` |\n^comers\n").encode(),
    ],
    ids="crlf cr bom utf-16 cp1252 unended blank-top no-break colours table-id".split(),
)
def test_it_reads_the_same_however_it_was_saved(vault, saved):
    assert vault.page(saved) == vault.page(PAGE)


@pytest.mark.parametrize(
    ("code", "is_action"),
    [
        *(
            (code, True)
            for code in ("2d6+1", "d%", "17x4-1", "@+1h", "Task ines search", "heal teo", "next")
        ),
        *(
            (code, False)
            for code in (
                "ls -l",
                "ta ines search",
                "r",
                "x = 1",
                "undo",
                "quit",
                "Set",
                "@npm/x",
                "0x10",
                "1d220b55ac",
            )
        ),
    ],
)
def test_only_our_commands_in_full_are_actions(vault, code, is_action):
    assert vault.page(f"Try `{code}`.")["actions"] == ([code] if is_action else [])


@pytest.mark.parametrize(
    "text",
    [
        "%%`roll 2d6`%%",
        "%%\n\n> Cut.\n\n- [ ] Cut.\n\n```foresight\nroll 2d6\n```\n\n| d6 | x |\n|-|-|\n\n%%",
        "<!--\n> Cut.\n\n`roll 2d6`\n-->",
        "~~`roll 2d6`~~",
        "```sh\nroll 2d6\n```",
        "    roll 2d6",
        "> [!warning] For the GM\n> He lies.",
        "---\nrun: `roll 2d6`\n---",
    ],
)
def test_what_is_put_aside_cannot_be_played(vault, text):
    assert vault.playables(f"{text}\n\n`roll 1d4`") == [("line", "roll 1d4")]


def test_a_comment_that_is_never_closed_ends_with_its_paragraph(vault):
    found = vault.playables("> Seen. %% unseen\n\n`roll 1d4`")
    assert found == [("quote", "Seen."), ("line", "roll 1d4")]


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("> One\n> two.\n>\n> Three.", "One two. Three."),
        ("> [!quote] Read aloud\n> Rain.", "Rain."),
        ("> [!info]- Read this aloud\n> Rain.", "Rain."),
        ("> [!quote] Rain", "Rain"),
        ("> Rain.\n>\n> <details><summary>GM</summary>\n>\n> No.\n>\n> </details>", "Rain."),
        ("> Rain. <details><summary>GM</summary>No.</details>", None),
        ("> [!secret]- Read aloud later\n> No.", None),
        ("> [!warning] Never read this aloud\n> No.", None),
        ("> [!quote] Don't read aloud\n> No.", None),
        ("> [!readaloud] Rain falls\n> on the pier.", "Rain falls on the pier."),
        ("> *Rain* on [[Pier Nine|the pier]] &amp; ==sea==. ^rain", "Rain on the pier & sea."),
        ("> Rain. %%no%% <!-- no --> ~~no~~ ![no](no.png) ![[no.png]] `roll 2d6`", "Rain."),
        ("> Rain.\n> > [!secret]\n> > No.\n>\n> Wind.", "Rain. Wind."),
        ("> [!note] For the GM\n> No.\n> > Rain.", None),
        ("> Rain.<span hidden>No.</span> <del>No.</del>", "Rain."),
    ],
)
def test_a_quote_holds_only_what_is_to_be_told(vault, text, told):
    quotes = [words for kind, words in vault.playables(text) if kind == "quote"]
    assert quotes == ([told] if told else [])


def test_controls_and_markup_stay_text(vault):
    page = vault.page(
        "# A\x1b[2J&#27;]0;x\x07\n\n> [b]no[/b] \u202e\x9b1m <npc>\n\n```\n\x1b[H\n```"
    )
    assert page["text"].replace("\n", "").isprintable() and page["title"].isprintable()
    assert "[b]no[/b]" in page["text"] and "<npc>" in page["text"]


PARTS = [
    "# Head\n",
    "Head\n===\n",
    "words and\n",
    "\n",
    "\n",
    "- [ ] clue\n",
    "  - inner\n",
    "1. first\n",
    "> quote\n",
    "> [!quote] Aloud\n",
    "```foresight\n",
    "```\n",
    "`roll 2d6`\n",
    "| d6 | x |\n|-|-|\n",
    "| 1 | [[a|b]] |\n",
    "| d6 | x |\n|-|-|\n| 1 | a |\n| 2 | b |\n| 3 | c |\n",
    "%%\n",
    "<!--\n",
    "-->\n",
    "---\n",
    "    code\n",
    "[^1]: a note\n",
]


@given(st.lists(st.sampled_from(PARTS), max_size=30), st.integers(1, 40))
def test_a_page_read_in_stretches_is_the_page_read_at_once(parts, size):
    def read(stretch):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(markdown, "STRETCH", stretch)
            page = Page("Page", "".join(parts), lambda line: line).whole()
        return page_text(page, {}), [block.line for block in page.blocks]

    assert read(size) == read(10**6)


@pytest.mark.parametrize(
    ("top", "each"),
    [("", "`roll 2d6`. "), ("", "a `roll 2d6`\n"), ("| a | b |\n|-|-|\n", "| `roll 2d6` | x |\n")],
    ids=["one line", "one paragraph", "one table"],
)
def test_one_endless_block_is_read_in_stretches_too(top, each):
    page = Page("Long", top + each * 3000, lambda line: line)
    page.read_on()
    assert 0 < len(page.playables) < 1000
    assert len(page.whole().playables) == 3000
    assert [block.kind for block in page.blocks].count("header") == bool(top)


def test_a_long_page_is_read_only_as_far_as_needed():
    page = Page("Long", "# Long\n\n" + "- [ ] A clue.\n" * 5000, lambda line: line)
    assert page.title == "Long" and len(page.blocks) < 200
    assert len(page.whole().playables) == 5000


@pytest.mark.parametrize(
    "secret",
    [
        ">\n> [!secret]\n> Quill is behind it.",
        ">\n> [!warning] Quill is behind it.",
        "> ^[Quill is behind it, as [[Store]] says]",
        "> ![[Quill is behind it]]",
        ">\n> <!-- Quill\n>\n> is behind it -->",
        ">\n> So. <!-- Quill\n>\n> is behind it -->",
        ">\n> [^x]: Quill is behind it.",
        ">\n> <div hidden>Quill is behind it.</div>",
        ">\n> **[!secret]** Quill is behind it.",
    ],
)
@pytest.mark.parametrize("opening", ["", "> [!quote] Read aloud\n"])
def test_what_is_the_gms_inside_a_quote_is_not_told(vault, opening, secret):
    assert vault.playables(f"{opening}> It opens.\n{secret}") == [("quote", "It opens.")]


@pytest.mark.parametrize("secret", ["[!secret]\n> Quill", "<details>Quill</details>"])
def test_nor_is_it_in_a_callouts_own_first_paragraph(vault, secret):
    assert "Quill" not in str(vault.playables(f"> [!quote]\n> It opens.\n> {secret}"))


@pytest.mark.parametrize("title", ["Don't read this to the players", "Not for the PCs.", "GM only"])
def test_a_callout_whose_title_keeps_it_from_them_is_not_told(vault, title):
    assert vault.playables(f"> [!read] {title}\n> Quill is behind it.") == []
