"""Making, opening, backing up and restoring campaigns."""

from pathlib import Path
from random import Random

from foresight_tui.campaign.entry import Entry
from foresight_tui.campaign.state import Campaign
from foresight_tui.commands.desk import Desk, perform
from foresight_tui.commands.play import Play
from foresight_tui.commands.registry import command, find
from foresight_tui.commands.words import Words
from foresight_tui.errors import Refusal
from foresight_tui.rules.procedures.catalogue import shipped
from foresight_tui.rules.ruleset import RULE_SETS, RuleSet
from foresight_tui.storage.backups import Backups
from foresight_tui.storage.saves import Saves
from foresight_tui.storage.store import Store
from foresight_tui.text import choose, count, listing
from foresight_tui.wording.reply import Reply
lazy from foresight_tui.adventure.samples import copy_adventure

SAMPLE = "sample"
SAMPLES = Path(__file__).with_name("samples")


def sample_campaign(rules: RuleSet) -> Campaign:
    play = Play(Campaign.empty(rules), Random(0), shipped)
    for line in (SAMPLES / f"{rules.id}.txt").read_text("utf-8").splitlines():
        perform(play, *find(line, rules))
    # Setting the table is no part of the story.
    play.game.drop_each(Entry, lambda entry: not entry.kind)
    return play.game.finish()


def create(saves: Saves, name: str, rules: RuleSet, sample: bool, replace: bool = False) -> Path:
    folder = saves.create(
        name, sample_campaign(rules) if sample else Campaign.empty(rules), replace
    )
    if sample:
        copy_adventure(SAMPLES / rules.id, folder)
    saves.memo.update(campaign=folder.name)
    return folder


def open_store(saves: Saves, name: str | None) -> Store:
    """With no name it is the last campaign, or on a first start a new sample."""
    if name is None and not (name := saves.last()):
        try:
            return Store(create(saves, SAMPLE, next(iter(RULE_SETS.values())), sample=True))
        except Refusal:
            # Another copy may have made it just now.
            if not (name := saves.last()):
                raise
    return _opened(saves.find(name))


def _opened(folder: Path) -> Store:
    """An older campaign is upgraded now, and not at the first action of the evening."""
    store = Store(folder)
    if store.is_old:
        with store.transaction(f"upgrade {folder.name}, so it is as it was"):
            pass
    return store


def describe(saves: Saves) -> list[str]:
    last, lines = saves.last(), [f"Saved in {saves.folder}"]
    for name in saves.names():
        try:
            store = Store(saves.folder / name, mends=False)
        except Refusal as refusal:
            about, troubles = "cannot be opened", [str(refusal)]
        else:
            characters = count(len(store.campaign.characters), "character")
            about, troubles = f"{store.campaign.rules.id}, {characters}", store.news()
        lines.append(f"{'*' if name == last else ' '} {name}  ({about})")
        lines += (f"    {trouble}" for trouble in troubles)
    return lines


def _switch(desk: Desk, store: Store) -> Reply:
    desk.store, desk.selected = store, 0
    desk.catch_up()
    desk.saves.memo.update(campaign=store.folder.name)
    return Reply(f"Opened {store.folder.name} ({store.campaign.rules.title}).")


@command(
    "new NAME [rules=current|1986|decisive] [sample] [replace]",
    "Make a campaign and open it.",
    "new Archons rules=decisive sample",
    scope="desk",
    keywords=("sample", "replace", *(f"rules={name}" for name in RULE_SETS)),
    found_by="campaign",
)
def new(desk: Desk, words: Words) -> Reply:
    first, rules = words.word(), words.option("rules")
    sample, replace = words.flag("sample"), words.flag("replace")
    rules = rules or words.flag(*RULE_SETS)
    name = f"{first} {words.rest()}".strip()
    words.finish("The only option is rules=.")
    rule_set = (
        RULE_SETS[choose(rules, RULE_SETS, "rule set")] if rules else next(iter(RULE_SETS.values()))
    )
    return _switch(desk, Store(create(desk.saves, name, rule_set, bool(sample), bool(replace))))


@command(
    "open NAME",
    "Switch to another campaign.",
    scope="desk",
    syntax="text",
    choices=lambda desk: desk.saves.names(),
    found_by="load campaign",
)
def open_campaign(desk: Desk, words: Words) -> Reply:
    name = choose(words.raw.strip('"'), desk.saves.names(), "campaign")
    return _switch(desk, _opened(desk.saves.find(name)))


@command("list", "List the campaigns, and say where they are saved.", "list", scope="desk")
def list_campaigns(desk: Desk, words: Words) -> Reply:
    words.finish()
    return Reply("\n".join(describe(desk.saves)), {"names": desk.saves.names()})


@command("backup", "Make a dated backup of the whole campaign now.", "backup", scope="desk")
def backup(desk: Desk, words: Words) -> Reply:
    words.finish()
    name = desk.store.back_up("manual")
    return Reply("\n".join([f"Backed up as {name}.", *desk.store.news()]), {"name": name})


@command("backups", "List this campaign's backups, newest first.", "backups", scope="desk")
def backups(desk: Desk, words: Words) -> Reply:
    words.finish()
    names = desk.store.backups.names()
    return Reply("\n".join(names) or "There are no backups yet.", {"names": names})


def restore_backup(folder: Path, typed: str) -> str:
    restored, present, lost = Backups(folder).restore(typed)
    text = f"Restored {folder.name} from {restored}. What was there is kept as {present}."
    if lost:
        text += f" It has a gap: there is no good copy of {listing(lost)}."
    return text


@command(
    "restore [BACKUP]",
    "Go back to a backup, by the start of its name, or to the newest good one. The present is "
    "backed up first.",
    choices=lambda desk: desk.store.backups.within_reach(),
    scope="desk",
    syntax="text",
)
def restore(desk: Desk, words: Words) -> Reply:
    text = restore_backup(desk.store.folder, words.raw)
    desk.store.refresh()
    desk.catch_up()
    return Reply(text)
