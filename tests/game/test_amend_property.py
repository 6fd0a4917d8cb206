"""An accepted amendment leaves what doing it right would have, and a refused one nothing."""

from collections import Counter
from itertools import product
from random import Random

import msgspec
import pytest

from foresight_tui.campaign.entry import Entry
from foresight_tui.campaign.owed import Owed
from foresight_tui.errors import Refusal
from foresight_tui.game.dice import Cup
from tests.fuzzing import seeds

NEW_IDS = 10**9  # far from any number in the game, so that later ids can be told from numbers
NAMES = ["amy", "bo", "cy", "di"]
SHEETS = {
    "current": "Firearms=15 Melee=14 weapon=pistol;knife",
    "1986": "weapon=pistol;dagger",
    "decisive": "Wits=3 Strength=2 Notice=2 Melee=3",
}
NEEDED_FIRST = {
    "aid": ["set bo cy wounds=3"],
    "manoeuvre": ["chase amy bo vs cy di"],
    "step": ["begin hack amy"],
}


@pytest.fixture(autouse=True)
def loaded_dice(monkeypatch):
    """A die shows the same whenever it is thrown, so that both orders of play can be compared."""
    monkeypatch.setattr(
        Cup, "fresh", lambda _, die, sides: Random(f"{die.name}{die.nth}").randint(1, sides)
    )


def foresight_roll(random, rules):
    """A line, the same as it should have been, and the amendment from one to the other."""
    who, other, third = random.sample(NAMES, 3)
    die, better = (f"={random.choice([1, 5, 15, 30, 45, 70, 99, 100])}" for _ in range(2))
    line = random.choice(
        [
            f"task {who} search time=10m",
            f"attack {who} vs {other} pistol",
            f"attack {who} vs {other} pistol",
            f"attack {who} vs {other} {'knife' if rules == 'current' else 'dagger'}",
        ]
    )
    change = random.choice(["-2", "+3", "secret", "-1 for the prize"])
    return random.choice(
        [
            (f"{line} {die}", f"{line} {better}", better),
            (f"{line} {die}", f"{line} {die} {change}", change),
            (f"{line} {die}", f"{line} {die} {change}", change),
            (f"damage {who} dc=9 qr=4", f"damage {who} dc=9 qr=2", "qr=2"),
            (f"damage {who} dc=9 qr=2", f"damage {who} dc=1 qr=2", "dc=1"),
            (f"party search {die} =50", f"party search {die} {better}", f"who=bo {better}"),
            (
                f"oppose {who} stealth =20 vs {other} search {die}",
                f"oppose {who} stealth =20 vs {other} search {better}",
                f"who={other} {better}",
            ),
            (
                f"oppose {who} stealth {die} vs {other} pc =20",
                f"oppose {third} stealth {die} vs {other} en =20",
                f"who={third} vs ability=en",
            ),
            (
                f"attack {who} vs {other} pistol {die} pain=60",
                f"attack {who} vs {third} pistol {die} pain=60",
                # A PC would be asked for a die of their own.
                f"target={third} pain=60" if third in NAMES[:2] else f"target={third}",
            ),
        ]
    )


def special_roll(random, rules):
    """First aid, a stage, and in today's edition spells, area fire, chases and grapples."""
    who, other, third = random.choice([NAMES, NAMES[::-1]])[:3]
    die, better = (f"={random.choice([1, 5, 15, 30, 45, 70, 99, 100])}" for _ in range(2))
    lines = [f"aid {who} vs {other} {{}}", "step {}"]
    if rules == "current":
        lines += [
            f"cast {who} mana theory vs {other} {third} dc=8 =20 {{}}",
            f"area {who} vs {other} {third} pistol {{}}",
            f"manoeuvre {who} {{}} vs {third} =25",
            f"grapple {who} {{}} vs {third} =25",
        ]
    line = random.choice(lines).format
    change = random.choice(["-2", "+3", "secret"])
    choices = [
        (line(die), line(better), better),
        (line(die), line(f"{die} {change}"), change),
    ]
    if line(die).endswith("=25"):
        choices.append((line(die), line(die).replace("=25", better), f"who={third} {better}"))
    return random.choice(choices)


def decisive_roll(random, rules):
    who, other, third = random.sample(NAMES, 3)
    attack = f"attack {who} strength/melee vs {{}} wits/notice".format
    change = random.choice(["diff=1", "diff=6", "fudge=+1", "factor=skill", "secret", "adv"])
    line = f"task {who} wits/notice"
    contest = f"oppose {who} wits/notice vs {other} strength/melee"
    return random.choice(
        [
            (line, f"{line} {change}", change),
            (line, f"{line} {change}", change),
            (contest, f"{contest} factor=attr", f"who={other} factor=attr"),
            (attack(other), attack(third), f"target={third}"),
            ("roll 2d6 =1,2", "roll 2d6 =6,2 +1", "=6,2 +1"),
        ]
    )


def other_line(random, rules):
    who, other = random.sample(NAMES, 2)
    anywhere = ["note Rain.", "tell A bell.", "clock +10m", "roll 1d6", "next", "add Ed", "share"]
    anywhere += [f"rename {who} {who}x", f"hide {who}", f"set {who} notes=seen", "undo"]
    anywhere += [f"count {who} xp +1d6", "clock +1d6 minutes", f"effect {who} ill 1d6 minutes"]
    if rules == "decisive":
        roll = f"{who} wits/notice"
        return random.choice([*anywhere, f"task {roll}", f"oppose {roll}", f"award {who}"])
    return random.choice(
        [
            *anywhere,
            *["answer", "answer =99", "answer =3"] * 3,
            *(f"task {who} stealth", f"attack {who} vs {other} pistol =25", f"treat {who}"),
            *(
                f"set {who} armour=none",
                f"set {who} wounds=1",
                f"oppose {who} search",
                *("pin -1 fog", "range +1", "range public", "control public", "step", "skip"),
            ),
        ]
    )


def substance(game):
    """The state, but for which ids were given out and the notes that say what was amended."""
    ranks = {}

    def plain(value):
        if isinstance(value, msgspec.Struct):
            return plain(msgspec.structs.asdict(value))
        if isinstance(value, dict):
            return {key: plain(each) for key, each in value.items()}
        if isinstance(value, list | tuple):
            return [*map(plain, value)]
        if isinstance(value, int) and value > NEW_IDS:
            return f"#{ranks.setdefault(value, len(ranks))}"
        return value

    def fields(record):
        if isinstance(record, Entry):
            text = record.text.removesuffix(record.amended)
            record = msgspec.structs.replace(record, text=text, amended="")
        return (record.pending, record.awaited) if isinstance(record, Owed) else record

    def in_order(table):
        """A roll that an amendment calls for is asked after those that already wait."""
        return sorted(table.values(), key=lambda each: each.origin if isinstance(each, Owed) else 0)

    records = (record for table in game.state.values() for record in (*in_order(table), None))
    return [plain(fields(record)) for record in records]


def opened(new_table, rules, fighting, asks, first):
    game = new_table(rules)
    game.desk.asks = False
    kinds = zip(NAMES, ("pc", "pc", "npc", "npc"), strict=True)
    game.run(*(f"add {name} {kind} {SHEETS[rules]}" for name, kind in kinds))
    game.run("fight amy bo vs cy di" if fighting else "note No fight.", *first)
    game.desk.asks, game.campaign.serial = asks, NEW_IDS
    return game


def played(game, line):
    """What the line answered, or True, or False if it was refused."""
    owed = game.campaign.owed
    try:
        game.run(line)
    except Refusal:
        return False
    return owed.awaited if line.startswith("answer") else True


@seeds(1)
@pytest.mark.parametrize(
    ("rules", "roll"),
    [
        *product(("current", "1986"), (foresight_roll, special_roll)),
        ("decisive", decisive_roll),
    ],
)
def test_an_amendment_is_as_good_as_doing_it_right(new_table, rules, roll, seed):
    random, outcomes = Random(seed), Counter()
    for _ in range(40):
        line, meant, change = roll(random, rules)
        first = NEEDED_FIRST.get(line.split()[0], [])
        set_up = rules, random.random() < 0.6, random.random() < 0.7, first
        wrong, right = opened(new_table, *set_up), opened(new_table, *set_up)
        wrong.run(line)
        steps, entry = len(wrong.desk.store.undo), wrong.desk.store.undo[-1].rolled
        since = []
        for _ in range(random.randint(0, 5)):
            later = other_line(random, rules)
            if later == "undo" and since:
                wrong.run(later), since.pop()
            elif later != "undo" and (answered := played(wrong, later)):
                since.append((later, answered))
                del since[len(wrong.desk.store.undo) - steps :]
        before, story = wrong.state, (set_up, line, since, change)
        named = f"entry={entry} " if since else ""
        if not played(wrong, f"amend {named}{change}"):
            assert wrong.state == before, story
            outcomes["refused"] += 1
            continue
        right.run(meant)
        for later, answered in since:
            owed = right.campaign.owed
            # `next` would roll it for the player. Amended, it is still theirs to roll.
            if later == "next" and owed and wrong.campaign.owed:
                break
            if answered is True or (owed and owed.awaited == answered):
                played(right, later)
        else:
            for ours, theirs in zip(substance(wrong), substance(right), strict=True):
                assert ours == theirs, story
        wrong.run("undo")
        assert wrong.state == before, story
        outcomes["accepted"] += 1
    assert outcomes["accepted"] > 20
