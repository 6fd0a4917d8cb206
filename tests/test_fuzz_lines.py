"""Seeded nonsense at a seat, and in dice, times and groups. FORESIGHT_FUZZ sets how many seeds."""

import json
from contextlib import suppress
from random import Random

import pytest

from foresight_tui.commands import seat
from foresight_tui.commands.seat_lines import USAGE
from foresight_tui.errors import Refusal
from foresight_tui.storage.store import Store
from tests.fuzzing import random_keys, random_line, seeds
from tests.seated import Player
from tests.tui.test_seat import Seated

NUMBERS = ["0", "1", "2", "6", "12", "24", "60", "999", "1001", "9" * 30, "1.5", "٣", "²", "½"]
DICE = [*NUMBERS, *"d d d d6 d6 2d6 d% dF kh kl dh dl + - − x * / ( ) ! = ,".split()]
TIMES = [
    *NUMBERS,
    *"+ - : . s m h d w y am pm noon midnight day days tomorrow at in an half and until".split(),
    *"every daily rounds hours weeks 1d6 =4 0600 14:30 24:00".split(),
]
GROUPS = 's1 s2 s3 s9 s0 s 1 3 - – .. , , and party foes all smugglers ines teo quill " vs'.split()
FORMS = [
    (DICE, ["roll {}", "spawn guard {}", "count ines xp +{}", "join guard {}", "clock +{} hours"]),
    (TIMES, ["clock {}", "clock +{}", "remind bell {}", "effect teo ill {}", "length {}"]),
    (GROUPS, ["task {} search", "show {}", "hide {}", "effect {} ill 2", "count {} xp 1"]),
]


@seeds(1)
@pytest.mark.parametrize(("pieces", "forms"), FORMS, ids=["dice", "times", "groups"])
def test_any_dice_time_or_group_is_refused_or_saved(new_game, pieces, forms, seed):
    game, random, accepted = new_game(sample=True), Random(seed), 0
    game.run("init")
    before, steps = game.state, len(game.desk.store.undo)
    for _ in range(300):
        chosen = random.choices(pieces, k=random.randint(1, 5))
        text = "".join(piece + random.choice(["", " "]) for piece in chosen)
        line = random.choice(forms).format(text)
        with suppress(Refusal):
            game.desk.preview(line)
        with suppress(Refusal):
            json.dumps(game.run(line))
            accepted += 1
            assert Store(game.folder).campaign.tables == game.campaign.tables, line
            game.run("previously", *["undo"] * (len(game.desk.store.undo) - steps))
        assert game.state == before, line
    assert accepted > 5


def seat_line(random, rules):
    line = random_line(random, rules)
    verb, _, rest = line.partition(" ")
    return line if verb in USAGE or random.random() < 0.1 else f"{random.choice([*USAGE])} {rest}"


@seeds(1)
@pytest.mark.parametrize("rules", ["current", "1986", "decisive"])
def test_anything_at_a_seat_is_refused_or_saved(new_table, monkeypatch, rules, seed):
    monkeypatch.setattr(seat, "MOST_CHANGES", 10_000)
    table, random = new_table(rules, sample=True, seed=seed), Random(seed)
    table.run("init", "reveal all")
    player, screen = (
        Player(table, "ines"),
        Seated(table, "ines", random.choice([(40, 20), (90, 9)])),
    )
    asked = "wits/notice" if rules == "decisive" else "search"
    rules = table.campaign.rules
    for _ in range(30):
        prompts = ["next", "next", f"ask ines {asked}", "attack s1 vs ines", "undo"]
        with suppress(Refusal):
            table.run(random.choice([*prompts, random_line(random, rules)]))
        for _ in range(6):
            before, line = table.desk.store.path.read_bytes(), seat_line(random, rules)
            if isinstance(player.tries(line), str):
                assert table.desk.store.path.read_bytes() == before, line
        keys = random.choice([random_keys(random, rules), f"\x07:{seat_line(random, rules)}\t\r"])
        assert "\x1b" not in screen.type(keys + random.choice(["", *"\r=tadmwrK\t"]))
    table.desk.store.refresh()
    assert Store(table.folder).campaign.tables == table.campaign.tables
