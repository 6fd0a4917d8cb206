"""Three things to try in the sample that a first start opens."""

from foresight_tui.tui.board import Board


def welcome(board: Board) -> None:
    if board.message[1] == "bad":  # a problem with the settings matters more
        return

    def key(tab: str, name: str) -> str:
        return board.keymap.key_for_command(board.campaign.rules, tab, name)

    tries = {
        f"{key('task', 'task')} 17x4-2 Enter": "Roll a task, with its odds as you type.",
        "8 Enter": "Play the sample adventure from its notes.",
        f"3 {key('combat', 'init')} Enter": "Begin the fight that is prepared.",
    }
    lead = f"Three things to try. Nothing needs saving, and {key('task', 'undo')} undoes."
    board.say("\n".join((lead, *(f"  {keys:<17}{what}" for keys, what in tries.items()))))
