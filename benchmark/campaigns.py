"""The small and large campaigns that are timed."""

from pathlib import Path
from random import Random

from foresight_tui.commands.campaigns import create
from foresight_tui.commands.desk import Desk, perform
from foresight_tui.commands.registry import find
from foresight_tui.rules.ruleset import RULE_SETS
from foresight_tui.storage.saves import Saves
from foresight_tui.storage.store import Store

ENTRIES = 100_000
CHARACTERS = 2_000
SYLLABLES = ("ba", "dor", "el", "fi", "gan", "ju", "ka", "lo", "mir", "os", "pe", "ru", "vi", "zan")
TASKS = {"current": "ines search -1", "1986": "ines stealth -1", "decisive": "ines wits/notice"}


def write_roster(path: Path, rows: int, rules: str = "current") -> Path:
    random = Random(rows)

    def word() -> str:
        return "".join(random.choices(SYLLABLES, k=3)).capitalize()

    names: set[str] = set()
    while len(names) < rows:
        names.add(f"{word()} {word()}")
    ratings = {
        "current": "ST,EN,CO,IN,PC,WP,AP,Firearms,Stealth,Charm",
        "1986": "ST,EN,DX,AG,IN,PC,WP,Handguns,Stealth,Charisma",
        "decisive": "Strength,Agility,Wits,Melee,Ranged,Notice,Lore,Craft,Sailing,Riding",
    }[rules]
    lines = [f"name,kind,{ratings},notes"]
    for name in sorted(names):
        numbers = ",".join(str(random.randint(5, 16)) for _ in range(10))
        lines.append(f"{name},npc,{numbers},Met at {word()} and owes {word()} money")
    path.write_text("\n".join(lines))
    return path


def build(folder: Path, rules: str, large: bool) -> str:
    """The sample, with its fight begun. A large one has 100 in it, and a full undo history."""
    saves, name = Saves(folder), f"{rules}-{'large' if large else 'small'}"
    desk = Desk(saves, Store(create(saves, name, RULE_SETS[rules], sample=True)), seed=1)
    if large:
        desk.run(f"import {write_roster(folder / 'roster.csv', CHARACTERS, rules)}")
        fight = desk.campaign.fight
        desk.run(f"join smuggler {100 - len(fight.order)}")
        with desk.store.transaction():
            play = desk.new_play()
            for number in range(ENTRIES):
                line = (
                    f"task {TASKS[rules]}" if number % 4 else f"note clue {number} is at the pier"
                )
                perform(play, *find(line, play.campaign.rules))
            desk.store.commit(play.game, (), ())
        for _ in range(200):
            desk.run(f"task {TASKS[rules]}")
    desk.run("init")
    desk.run("backup")  # as one that had grown over many evenings would have
    return name
