"""The recipes of docs/architecture.md, run in a process of their own."""

import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent
IMPORTS = """
from foresight_tui.campaign.record import Record
from foresight_tui.campaign.state import TABLES
from foresight_tui.commands.parsing.names import need_character
from foresight_tui.commands.play import Play
from foresight_tui.commands.registry import Key, command
from foresight_tui.commands.words import Words
from foresight_tui.game.events import Rolled
from foresight_tui.game.game import Action, Game
from foresight_tui.game.tasks import Attempt
from foresight_tui.wording.report import Report, words
"""
TRIAL = """
from pathlib import Path
from tests.tables import Game as Table

table = Table(Path("saves"), sample=True)
table.run("set teo stunned", "wake teo")
assert table["teo"].senses == "clear"

assert table.desk.preview("haggle teo").task.who == table["teo"].id
assert "full price" in table.run("haggle teo =90 for the rope")["text"]
assert "a discount" in table.run("amend =5")["text"]

table.desk.act(lambda play: play.do(Spread("The tide is late.")))
table.restart()
assert [each.text for each in table.campaign.all(Rumour).values()] == ["The tide is late."]
table.run("undo")
assert not table.campaign.all(Rumour)
"""


def test_the_recipes_work():
    recipes = (ROOT / "docs/architecture.md").read_text("utf-8").split("## Recipes")[1]
    blocks = re.findall(r"```python\n(.*?)```", recipes.split("\n## ")[0], re.DOTALL)
    assert len(blocks) == 3
    script = "\n".join([f"import sys; sys.path.insert(0, {str(ROOT)!r})", IMPORTS, *blocks, TRIAL])
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
