"""What is said of a sealed file that has no good copy, and what stands in for it in the log."""

from foresight_tui.campaign.entry import Entry
from foresight_tui.storage.backups import Backups
from foresight_tui.storage.format import PAGE, Document

_NO_ENTRY = 0  # no record has this id


def describe_gap(name: str, document: Document, backups: Backups) -> str:
    cause = f"{name} cannot be read, and no backup has a good copy."
    if name in document.header.sealed:
        first = PAGE * document.header.sealed.index(name)
        return f"Entries {first + 1:,}–{first + PAGE:,} of the log are missing: {cause}"
    for verb, steps in (("Undo", document.undo), ("Redo", document.redo)):
        for step in steps:
            if step.file == name:
                return f"{verb} stops at “{step.label}”: {cause}"
    text = f"The characters who had not changed lately are missing: {cause}"
    if backups.within_reach() and (whole := backups.newest_good(with_everyone=True)):
        text += f" `restore {whole}` goes back to before the loss."
    return text


def gap_entry(text: str, clock: int, session: int) -> Entry:
    # The players learn neither the file nor the numbers, which count secret entries too.
    return Entry(_NO_ENTRY, clock, text, "Part of the log is missing here.", session=session)


def is_gap(entry: Entry) -> bool:
    return entry.id == _NO_ENTRY
