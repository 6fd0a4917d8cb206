"""The index only makes a search quicker: it finds what reading every page would."""

from itertools import islice
from random import Random

import pytest

from foresight_tui.adventure import search
from foresight_tui.adventure.folder import Folder
from foresight_tui.adventure.search import Index, Search

WORDS = "tide hatch pier Porter CAFÉ lantern rope gull".split()


def found(folder, index, query):
    looking = Search(folder, index, query)
    while looking.go_on():
        pass
    return sorted((hit.page, hit.line) for hit in looking.hits)


def by_reading(pages, query):
    """Each line with every word, or else the first with the first word, on a page with them all."""
    words, hits = query.split(), []
    for name, lines in pages.items():
        plain = [line.lower().replace("é", "e") for line in lines]
        if all(word in "\n".join(plain) for word in words):
            whole = [n for n, line in enumerate(plain) if all(word in line for word in words)]
            first = next(n for n, line in enumerate(plain) if words[0] in line)
            hits += [(name, n) for n in whole or [first]]
    return sorted(hits)


@pytest.mark.parametrize("seed", range(10))
def test_it_finds_the_same_lines_however_far_the_index_has_got(tmp_path, monkeypatch, seed):
    monkeypatch.setattr(search, "BATCH", 4)
    monkeypatch.setattr(search, "SLICE", 300)
    random, pages = Random(seed), {}

    def write(name, rare):
        lines = [" ".join(random.choices(WORDS, k=4)) for _ in range(random.choice((6, 8, 30)))]
        lines[random.randrange(len(lines))] += f" ({rare})"
        pages[name] = lines
        (tmp_path / f"{name}.md").write_text("\n".join(lines), "utf-8")

    for number in range(14):
        write(str(number), f"clue{number:02}")
    folder, index = Folder(tmp_path), Index()
    list(folder.list_pages())
    filling = index.fill(folder)
    for number in range(14, 30):
        list(islice(filling, random.randrange(12)))
        write(random.choice(list(pages)), f"clue{number}" + "s" * number)
        old = f"ue{random.randrange(number):02}"
        for query in (f"clue{number}", old, f"{old} cafe", "porter gull rope", "nowhere"):
            assert found(folder, index, query) == by_reading(pages, query), query
