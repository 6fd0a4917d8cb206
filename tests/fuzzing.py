"""Random lines, keys and damage that are near enough to sense to get deep into the handlers."""

import os

import pytest

from foresight_tui.commands.registry import commands_for

NAMES = [
    "ines",
    "teo",
    "noor",
    "wren",
    "quill",
    "s1",
    "s2",
    "s3",
    "smuggler",
    "party",
    "guard",
    "van",
]
WORDS = """
search fir stealth en wp co melee agility/ranged wits/notice 3/4 17x4 0x0 999x999 pistol knife
carbine dagger baton bow rope vs vs hard easy no:wounds secret dodge parry fled hidden before
keep start end players gm all none hack design construction diagnostic obvious cursory training
seduction gambling disguise teamwork fix aim move draw reload drop fire bead burst 10m mana
fatigue factor fudge luck pc npc template stunned shaken unconscious 2d6 +1d 20m +3s day 12:00
mana theory fireball triple concentrating -2haste stable strength fixed=luck gear=none
in 0 1 2 5 999 1000 -1 +2 -2range =1 =6 =50 =99 =100 =0 =3,4 " "" "a b" = - + / : @ * [/] 李 Zoë
on bike turn flat force stakes=2 range=1 redline=+1 fully ammo=5
٣ ² \\ %s {0}
""".split()
KEYS = """
wounds fatigue ST firearms gear:rope alias name weapon armour scale kudos dc qr at target as
time pain location security condition item size parts stage side death diff help skill area also
""".split()
VALUES = [
    *"0 1 2 3 4 7 8 10 99 +1 -1 -5 1000 none yes head L3 12x4 2A 3/4 1h 1,2 x".split(),
    "",
    *NAMES[:6],
]
# These leave the game for the file system, or change which campaign is open.
SKIPPED = {"import", "export", "recap", "new", "open", "restore", "backup", "adventure"}
SKIPPED.add("forecast")  # which is slow, and is fuzzed by itself
ODD_VALUES = [None, True, -1, 0, 1, 10**30, 1.5, "", "x", "\x1b[2J", [], [[]], {}, {"x": {}}]


def seeds(usual):
    return pytest.mark.parametrize("seed", range(int(os.environ.get("FORESIGHT_FUZZ", usual))))


def random_line(random, rules):
    commands = [
        c for c in commands_for(rules).values() if c.scope != "screen" and c.name not in SKIPPED
    ]
    command = random.choice(commands)
    if command.examples and random.random() < 0.4:
        words = random.choice(command.examples).split()[1:]
        extra = random.choice([0, 0, 1, 2])
    else:
        words = random.choices(NAMES, k=random.choice([0, 1, 1, 2]))
        extra = random.choice([0, 0, 1, 1, 2, 4])
    for _ in range(extra):
        keys = random.choice([KEYS, [*command.options, *command.dice] or KEYS])
        pools = [
            NAMES,
            WORDS,
            WORDS,
            command.keywords or WORDS,
            [f"{random.choice(keys)}={random.choice(VALUES)}"],
        ]
        words.insert(
            random.choice([len(words), len(words), random.randint(0, len(words))]),
            random.choice(random.choice(pools)),
        )
    return " ".join([command.name, *words])


def random_keys(random, rules):
    kind = random.random()
    if kind < 0.25:
        return f"\x07:{random_line(random, rules)}" + random.choice(
            ["\r", "\r", "\t\r", "\t\t\x1b[A"]
        )
    if kind < 0.45:
        return random.choice([*NAMES, *WORDS]) + random.choice(["\r", " ", "\t"])
    if kind < 0.6:
        return random.choice(
            [
                "\r",
                "\r",
                "\x07",
                "\x7f",
                "\x1b[A",
                "\x1b[B",
                "\x1b[C",
                "\x1b[D",
                "\x1b[F",
                "\x1b[5~",
                "\x17",
            ]
        )
    return random.choice("12345678<>Nhjklhjkl abcdefgimnoprstuvwxyEFKMRSTU+-=./?@:")


def mutated(random, value):
    """The same document with one part of it wrong."""
    if not isinstance(value, dict | list) or not value or random.random() < 0.1:
        return random.choice(ODD_VALUES)
    copy = value.copy()
    key = random.choice(list(copy) if isinstance(copy, dict) else range(len(copy)))
    if random.random() < 0.1:
        del copy[key]
    else:
        copy[key] = mutated(random, copy[key])
    return copy


def garbled(random, data):
    data = bytearray(data)
    for _ in range(random.randint(1, 4)):
        at = random.randrange(len(data))
        data[at : at + random.choice([0, 1, 1, 9])] = random.choice(
            [b"", b'"', b",", b"\n", b"\xff", b"9", b"=", b"[", b"-", b"x"]
        )
    return bytes(data)
