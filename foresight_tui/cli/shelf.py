"""`foresight new`, `list` and `restore`."""

from argparse import Namespace

from foresight_tui.commands.campaigns import create, describe, restore_backup
from foresight_tui.errors import Refusal
from foresight_tui.rules.ruleset import RULE_SETS
from foresight_tui.storage.backups import Backups
from foresight_tui.storage.saves import Saves
from foresight_tui.text import choose


def new(saves: Saves, arguments: Namespace) -> int:
    rules = RULE_SETS[choose(arguments.rules, RULE_SETS, "rule set")]
    folder = create(saves, arguments.name, rules, arguments.sample, arguments.replace)
    print(f"Made {folder.name} ({rules.title}) in {saves.folder}. `foresight` opens it.")
    return 0


def list_(saves: Saves, arguments: Namespace) -> int:
    lines = describe(saves) if saves.names() else [f"There are no campaigns in {saves.folder} yet."]
    print("\n".join(lines))
    return 0


def restore(saves: Saves, arguments: Namespace) -> int:
    name = saves.last() if arguments.campaign is None else arguments.campaign
    if not name:
        raise Refusal(f"There are no campaigns in {saves.folder} yet.")
    folder = saves.find(name)
    if arguments.list:
        print("\n".join(Backups(folder).names()) or f"{folder.name} has no backups yet.")
    else:
        print(restore_backup(folder, arguments.backup))
    return 0
