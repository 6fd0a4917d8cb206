"""Undo and redo."""

from msgspec.structs import replace

from foresight_tui.campaign.history import patches_of, step_of
from foresight_tui.commands.desk import Desk
from foresight_tui.commands.registry import Key, command
from foresight_tui.commands.words import Words
from foresight_tui.errors import Refusal
from foresight_tui.wording.reply import Reply


def _go(desk: Desk, words: Words, back: bool) -> str:
    """Reversing a step gives the step that reverses it again, which goes on the other stack."""
    store, verb = desk.store, "undo" if back else "redo"
    words.finish(f"Each {verb} is one step.")
    with store.transaction():
        desk.check_shown()
        source, target = (store.undo, store.redo) if back else (store.redo, store.undo)
        if not source:
            raise Refusal(f"There is nothing to {verb}.")
        step = store.whole(source[-1])
        draft = store.reversing(step)
        patches = patches_of(draft, draft.before)
        reverse = step_of(step.label, step.serial, patches, step.moves, step.rolled)
        target = (*target, replace(reverse, by=step.by))
        store.commit(draft, *((source[:-1], target) if back else (target, source[:-1])))
        desk.own_change()
    return step.label


@command(
    "undo",
    "Take back the last change to the game. The last 200 are kept, across restarts.",
    "note a slip",
    "undo",
    keys=(Key("u", "undo", enter=True),),
    scope="desk",
    found_by="oops mistake revert",
)
def undo(desk: Desk, words: Words) -> Reply:
    return Reply(f"Undid: {_go(desk, words, back=True)}")


@command(
    "redo",
    "Put back what was undone, with the same dice.",
    "roll 2d6",
    "undo",
    "redo",
    keys=(Key("U", "redo", enter=True),),
    scope="desk",
)
def redo(desk: Desk, words: Words) -> Reply:
    return Reply(f"Redid: {_go(desk, words, back=False)}")
