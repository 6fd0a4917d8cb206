"""Four PCs ambushed by six guards, for three rounds, with every die typed."""

import subprocess

from tests.tables import DOWN, FORESIGHT

SET_UP = (
    "house reroll-initiative=off",
    "add Amy pc firearms=17x4 initiative=14 weapon=pistol armour=vest",
    "add Bo pc EN=12 melee=15 athletics=12 initiative=13 weapon=baton",
    "add Cy pc firearms=14 initiative=12 weapon=stunner",
    "add Di pc CO=12 firearms=15 athletics=14 initiative=11 weapon=pistol",
    "add Guard template firearms=12 melee=12 initiative=10 weapon=pistol;baton",
    "prepare party surprised vs guard 6 ambush name=Warehouse",
    "aware di alert",
    "set g3 armour=vest",
    *(f"set g{n} initiative={11 - n}" for n in range(2, 7)),
)
# The keys, and the same as lines. Guards roll Initiative at EF 9, the surprised at 1, Di at 5.
PLAY = (
    # Di QR1, G1 QR2, G2 and G3 QR3, Amy and G4 QR4, Bo, Cy and G5 QR7, G6 QR10.
    ("3:init amy=14 bo=14 cy=14 di=5 g1=20 g2=30 g3=30 g4=60 g5=55 g6=50\r", None),
    ("wanyone aims at Cy\r", "wait di anyone aims at Cy"),
    ("w\r", "wait g1"),
    # SC 60 on 15 is QR2. Bo parries at 15 × 3 = 45, and 11 is QR2 too: blocked.
    ("abo baton =15 parry\r=11\r", "attack g2 bo baton =15 parry =11"),
    ("n", "next"),
    # Di pre-empts G3 at 12 × 9, and G1 pre-empts her at 9 × 8.
    ("/di\rp=99\r", "preempt di =99"),
    (f"{DOWN}p=72\r", "preempt g1 =72"),
    # QR4 on DC 8 is 1 wound. Di's pain roll is at 9 × 4 = 36, and 18 is QR3.
    ("adi =60 location=8\r=18\r", "attack g1 di =60 location=8 pain=18"),
    ("n", "next"),
    # Wounded, she is at 15 × 4 = 60. The QR1 was meant for G3, whose vest makes it 3 wounds.
    ("ag2 =6 location=5 pain=19\r", "attack di g2 =6 location=5 pain=19"),
    ("Rg3\r", "retarget g3"),
    ("nnnnn", ("next",) * 5),
    # Round 2.
    ("nn", ("next",) * 2),
    # QR3, and Bo's dodge at 12 × 3 = 36 is botched, so it is QR2: DC 5 gives 2 wounds.
    ("abo =30 location=1\r=dodge 40\r=36\r", "attack g2 bo baton =30 location=1 dodge =40 pain=36"),
    # G3, stunned, is at 9 × 2 = 18, and a QR10 knocks him out.
    (":next =20\rn", ("next =20", "next")),
    ("ag1 -1range =12 location=6 pain=19\r", "attack amy g1 -1range =12 location=6 pain=19"),
    ("nn", ("next",) * 2),
    # Bo steadies at 12 × (5 − 2 − 2).
    ("n=12\r", "next =12"),
    ("ag4 =70 location=7\r", "attack cy g4 =70 location=7"),
    ("nnn", ("next",) * 3),
    # Round 3. G1 is Stunned at 18 and rolls a QR1, and G4 at 45 rolls a QR4.
    (":next =1\rnn:next =45\r", ("next =1", "next", "next", "next =45")),
    ("xsurrendered\rnnn", ("leave g4 surrendered", "next", "next", "next")),
)


def outcome(game):
    """Ids and tie-breaking draws aside."""
    order = game.run("order")
    people = {c.name: (c.wounds, c.senses) for c in game.campaign.characters.values()}
    rolls = [(r.task.name, r.task.ability, r.die, r.sc) for r in game.rolls]
    return order, people, rolls, game.campaign.scene.clock, sorted(game.log)


def played_by_keys(new_table, slowly):
    table = new_table()
    table.run(*SET_UP)
    table.type("".join(keys for keys, _ in PLAY), slowly)
    return table


def test_three_rounds_by_keys(new_table):
    table = played_by_keys(new_table, slowly=True)
    order, people, _, clock, _ = outcome(table)
    assert order["order"] == ["Di", "G1", "G2", "G3", "Amy", "G4", "Bo", "Cy", "G5", "G6"]
    assert (order["round"], order["turn"], clock) == (3, "G6", 8 * 3600 + 8)
    assert {name: state for name, state in people.items() if state != (0, "clear")} == {
        "Di": (1, "clear"),
        "Bo": (2, "clear"),
        "G1": (3, "clear"),
        "G3": (3, "unconscious"),
        "G4": (0, "shaken"),
    }
    for line in ("11 against 45 → QR2 blocked", "40 against 36 → QR10 the hit is now QR2"):
        assert any(line in entry for entry in table.log)


def test_a_burst_and_the_same_lines_end_in_the_same_state(new_table, game):
    slow, burst = (played_by_keys(new_table, slowly) for slowly in (True, False))
    assert burst.state == slow.state
    lines = []
    for keys, same in PLAY:
        lines += [same or keys[2:-1]] if not isinstance(same, tuple) else same
    ran = subprocess.run(
        [*FORESIGHT, "run", "--saves", str(game.saves.folder), "--seed", "1", *SET_UP, *lines],
        capture_output=True,
        text=True,
    )
    assert ran.stderr == ""
    game.restart()
    assert outcome(game) == outcome(slow)
