"""Two campaigns that get the same open play, and each its own secrets."""

from contextlib import suppress
from random import Random

from foresight_tui.campaign.combatant import Combatant
from foresight_tui.campaign.order import members
from foresight_tui.errors import Refusal
from foresight_tui.game.dice import Cup

PCS = ["amy", "bo"]
TRUE_NAMES = ["Marta Velasco", "Baron Kade"]
SENSIBLE = [
    *("attack porter =100", "odds attack courier", "answer", "odds answer", "task stealth -1 dark"),
    *("task wits/notice", "kudo fudge", "react", "wait", "aid bo", "odds aid porter", "aid spy"),
    *("odds manoeuvre", "odds manoeuvre vs g1", "do aim porter", "do aim g1", "reload"),
]
# What can be played on it: a quote, and then a clue, a roll, a table and a block.
PAGE = """# Plot of {name}

> {name} waits by the door. %%Really it is clue {n}.%%

- [ ] Clue {n}: `task spy {roll} for clue {n}`

| d{n} | in the loft |
|---|---|
| 1+ | {name} |

```foresight
note The bell rings {n} times.
spawn guard {n} hidden
```
"""


def seat_line(random):
    """Near enough to sense to get far, and full of guesses at the secrets."""
    verbs = "task task odds roll answer answer attack wait react kudo whisper show log undo".split()
    words = """
        stealth stealth stealth wits/notice wits/notice wits/ 2d6 -1 -2doom =100 dodge fudge vs for
        amy bo cy porter courier marta velasco baron kade spy killer1 guard g1 g2 g1-g3 foes party
        lycanthropy traitor no:lyc build against help=spy who=marta secret public pistol carbine
    """.split()
    if random.random() < 0.4:
        return random.choice(SENSIBLE)
    line = [random.choice(verbs), *random.choices(words, k=random.choice([0, 1, 1, 2, 3]))]
    # A hit would really depend on its target's numbers.
    return " ".join([*line, "=100"] if line[0] == "attack" else line)


class Pair:
    def __init__(self, new_table, monkeypatch, rules, seed):
        self.rules, self.random, self.lines = rules, Random(seed), []
        self.tables = [new_table(rules), new_table(rules)]
        self.schemers = [Random(f"{seed} {side}") for side in "ab"]
        # Open lines throw the same dice in both, whatever has been thrown in secret.
        monkeypatch.setattr(Cup, "fresh", lambda _, die, sides: self._face(die, sides))
        self._throw = ""
        for table, schemer, name in zip(self.tables, self.schemers, TRUE_NAMES, strict=True):
            table.desk.asks = False
            table.run(*(f"add {pc.title()} pc {self._sheet(Random(pc))}" for pc in (*PCS, "cy")))
            table.run(f'add "{name}" alias="the courier" {self._sheet(schemer)}')
            table.run(
                f"add Porter {self._sheet(schemer)}", f"add Spy hidden {self._sheet(schemer)}"
            )
            table.run(f"add Guard template {self._sheet(schemer)}")
            roll = "wits/notice" if rules == "decisive" else "stealth"
            page = PAGE.format(name=name, n=schemer.randint(4, 8), roll=roll)
            (table.folder / "notes").mkdir(exist_ok=True)
            (table.folder / "notes" / f"{name}.md").write_text(page)
            table.run(f"page {name}")

    def _face(self, die, sides):
        return Random(f"{self._throw} {die.name} {die.nth}").randint(1, sides)

    def _sheet(self, random):
        if self.rules == "decisive":
            return f"Wits={random.randint(1, 4)} Notice={random.randint(1, 4)}"
        weapon = random.choice(["pistol", "rifle" if self.rules == "current" else "carbine"])
        return f"AP={random.randint(8, 15)} Firearms={random.randint(9, 18)}x5 weapon={weapon}"

    def play_on(self):
        """Some secrets in each, and then one line in the open."""
        for table, schemer, name in zip(self.tables, self.schemers, TRUE_NAMES, strict=True):
            for _ in range(schemer.randint(0, 2)):
                self._throw = schemer.random()
                self._run(table, self._secret_line(schemer, table), name)
        self._throw, line = self.random.random(), self._open_line(self.random)
        done = [self._run(t, line, name) for t, name in zip(self.tables, TRUE_NAMES, strict=True)]
        assert done[0] == done[1], self.lines[-12:]

    def _run(self, table, line, name):
        self.lines.append(f"{name}: {line}")
        title, courier = name.split()
        line = line.format(courier=courier, title=title, lurker="spy" if title == "Baron" else "")
        if line == "fight":
            return self._fight(table, courier)
        with suppress(Refusal):
            if line == "next":
                table.run("length 4s")  # an unseen chase's rounds really are longer
            table.run(line)
            if line == "next":
                self._pass_the_hidden(table)
            return True
        return False

    def _fight(self, table, courier):
        """Any number lurk among those in sight."""
        if table.campaign.fight:
            return bool(table.run("end keep porter " + courier + " spy"))
        lurkers = self.schemers[self.tables.index(table)].randint(1, 3)
        table.run(f"prepare amy bo vs porter {courier}", f"join guard {lurkers} hidden", "init")
        self._pass_the_hidden(table)
        return True

    def _pass_the_hidden(self, table):
        while acting := table.campaign.all(Combatant).get(table.campaign.fight.turn):
            if not table.campaign.characters[acting.who].hidden:
                break
            table.run("next")

    def _open_line(self, random):
        pc, npc = random.choice(PCS), random.choice(["porter", "{courier}"])
        lines = [
            *("tell {title} {courier} smiles.", "tell You follow {courier}.", "tell It rains."),
            *(
                "roll 2d6",
                "clock +10m",
                "fight",
                "next",
                "next",
                "next",
                "session start",
                f"count {pc} money +5",
            ),
        ]
        asked = "wits/notice" if self.rules == "decisive" else "stealth"
        lines += [f"ask {pc} {asked}", f"ask party {asked} secret", "whisper amy Ask {courier}."]
        lines += ["play 1", f"task {pc} {{lurker}} {asked} public", f"task foes {asked}"]
        if self.rules == "decisive":
            roll = "wits/notice"
            lines += [f"task {pc} {roll} for the key", f"party {roll}", f"award {pc}"]
            return random.choice([*lines, f"oppose {pc} {roll} vs {npc} {roll}"])
        lines += ["aid amy vs bo", f"aid {npc} vs {pc} =100", f"aid {pc} vs {npc} =100"]
        if self.rules == "current":
            lines += [
                *(f"cast {pc} mana theory", f"cast {npc} mana theory vs {pc} dc=1 =1 =100"),
                f"cast {pc} mana theory vs {npc} {{lurker}} dc=1 =1 =100",
                f"area {pc} vs {npc} {{lurker}} =100",
                f"area {npc} vs {{lurker}} amy bo =100",
            ]
        if self.rules == "current" and self.tables[0].campaign.fight:
            lines += 2 * [
                *("chase amy bo vs porter {courier}", "range amy porter none"),
                f"manoeuvre {pc} =1 vs {npc} =100",
                f"manoeuvre {npc} =100 vs {pc}",
                f"grapple {pc} =1 vs {npc} =100",
                f"control {pc} vs {npc} none",
            ]
        return random.choice(
            [
                *lines,
                *(f"task {pc} stealth public for the key", f"treat {pc}"),
                *(f"oppose {pc} pc vs {npc} confidence", f"oppose {npc} stealth vs {pc} pc"),
                *(f"attack {npc} vs {pc} =1 dc=0", f"attack {npc} vs {pc} =100"),
                *(f"attack {pc} vs {npc} =100", f"damage {pc} dc=4 qr=4"),
            ]
        )

    def _secret_line(self, random, table):
        pc, npc, n = (
            random.choice(PCS),
            random.choice(["porter", "{courier}"]),
            random.randint(1, 5),
        )
        roll = "wits/notice" if self.rules == "decisive" else "stealth"
        lines = [
            *(
                f"note clue {n}",
                f"thread who is {n}?",
                f"remind the bomb in {n * 7}m",
                "previously",
            ),
            *(f"task {pc} {roll} secret for the truth", f"party {roll} secret", "roll 3d6 secret"),
            *(f"task {npc} {roll} for the lie", f"task spy {roll}", f"add Killer{n} hidden"),
            *(f"oppose {npc} {roll} vs spy {roll}", f"oppose {pc} {roll} secret vs {npc} {roll}"),
            *(f"set {npc} notes=liar", f"set {pc} notes=cursed", f"spawn guard {n} hidden"),
            *(f"count {pc} traitor +{n}", f"count {npc} money +{n}", f"whisper bo It was {n}."),
            *(f"save plot{n} spy {roll}", f"ask cy {roll}", f"effect spy doom {n}h"),
        ]
        lines += [f"effect cy doom {n * 9}m -1", f"task spy {roll} -{n} dark", f"ask cy {roll}"]
        lines += [
            *(f"effect {pc} marked {n}m", f"effect {npc} marked {n}", f"effect fog {n}"),
            *(f"count {pc} pistol {n - 1}", f"count {npc} pistol {n - 1}", "count party xp +1d6"),
            *(f"remind the watch every {n * 4}m", "remind the tide in 2d6 minutes", "done watch"),
            *(f"effect {pc} cursed 2d6 minutes", "spawn guard 1d4 hidden", f"play {max(n, 2)}"),
        ]
        if self.rules == "decisive":
            return random.choice([*lines, f"set {npc} Wits={n}"])
        lines += [f"aid {npc} vs spy", f"aid {pc} vs spy", "aid spy vs cy secret"]
        lines += [f"forecast {pc} vs spy runs={n}", f"forecast runs={n}"]
        if self.rules == "current":
            lines += [
                *(
                    "cast spy mana theory",
                    f"spell {npc} Hex{n} mana theory",
                    "area spy vs cy secret",
                ),
                *("cast cy mana theory secret", "cast spy mana theory vs cy dc=2 secret"),
            ]
        if self.rules == "current" and (fight := table.campaign.fight):
            lurkers = [who.name for _, who in members(table.campaign, fight) if who.hidden]
            one, other = random.choices(lurkers, k=2)
            lines += 2 * [
                *(f"range amy {n} secret", f"manoeuvre {pc} secret vs {npc}"),
                *(f"manoeuvre {one} vs {pc}", f"drive {one} in van", f"chase {one} vs {other}"),
                *(f"grapple {one} vs {other}", f"grapple {one} vs {npc}", f"chase {one} vs {pc}"),
            ]
        return random.choice(
            [
                *lines,
                *(f"set {npc} Confidence={n + 8}", f'set {npc} gear:"Poisoned pin"=+{n}'),
                *(f"begin seduction {npc} vs {pc}", "step", f"approach {npc} {pc} hostile"),
                # Cy makes no open rolls, which these would really change.
                *(f"set cy track:lycanthropy={n % 2}", "attack spy vs cy secret dc=3"),
                *("damage cy dc=3 qr=3 secret", "damage spy dc=3 qr=4"),
            ]
        )
