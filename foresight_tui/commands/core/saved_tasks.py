from foresight_tui.campaign.scene import SavedTask
from foresight_tui.campaign.state import Campaign
from foresight_tui.commands.core.registry import commands_for
from foresight_tui.commands.core.words import Word, Words, spelled
from foresight_tui.errors import Refusal
from foresight_tui.text import fold


def saved_task(campaign: Campaign, name: str) -> SavedTask | None:
    return next((t for t in campaign.all(SavedTask).values() if fold(t.name) == fold(name)), None)


def expand_saved(campaign: Campaign, words: Words) -> None:
    """Put a saved task's words in the place of its name."""
    saved = saved_task(campaign, words.left[0].text) if words else None
    if saved is None:
        return
    expansion = commands_for(campaign.rules)["task"].parse(saved.words).left
    if saved.who:
        if saved.who not in campaign.characters:
            raise Refusal(f"The character who rolled {saved.name} has been removed.")
        name = campaign.characters[saved.who].name
        expansion.insert(0, Word("word", name, spelled(name, always=True)))
    words.left[:1] = expansion
