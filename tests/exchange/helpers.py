from pathlib import Path

from msgspec.structs import replace

from tests.tables import FIXTURES

BUILDER = FIXTURES / "builder.json"
ROSTER = """name,kind,ST,CO,Firearms,Charm,notes
Åsa Núñez,pc,8,11,17,,Ex-coastguard
Night Watch,template,10,9,12,,"Cold, bored"
Purser,npc,7,8,,13,
"""


def load(game, text, name="roster.csv", encoding="utf-8"):
    Path(name).write_bytes(text.encode(encoding))
    return game.run(f"import {name}")


def sheets(game):
    return [replace(each, id=0) for each in game.campaign.characters.values()]
