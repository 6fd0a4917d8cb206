from foresight_tui.campaign.saved_task import SavedTask
from foresight_tui.campaign.state import Campaign
from foresight_tui.commands.play import Play
from foresight_tui.commands.purpose import split_purpose
from foresight_tui.commands.registry import find
from foresight_tui.commands.words import Word, Words, spelled
from foresight_tui.errors import Refusal
from foresight_tui.text import fold


def saved_task(campaign: Campaign, name: str) -> SavedTask | None:
    return next((t for t in campaign.all(SavedTask).values() if fold(t.name) == fold(name)), None)


def expand_saved(play: Play, words: Words) -> None:
    """Put a saved task's words in the place of its name."""
    campaign = play.campaign
    saved = saved_task(campaign, words.left[0].text) if words else None
    if saved is None:
        return
    text, purpose = split_purpose(saved.words)
    play.purpose = play.purpose or purpose
    expansion = find("task", campaign.rules)[0].parse(text).left
    if saved.who:
        if saved.who not in campaign.characters:
            raise Refusal(f"The character who rolled {saved.name} has been removed.")
        name = campaign.characters[saved.who].name
        expansion.insert(0, Word("word", name, spelled(name, always=True)))
    words.left[:1] = expansion
