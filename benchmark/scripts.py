"""What is timed. In each action, the last key is the one on the clock."""

from typing import NamedTuple


class Action(NamedTuple):
    name: str
    keys: tuple[str, ...]  # taken in turn, so that each leaves the screen different
    before: str = ""
    lines: tuple[str, ...] = ()  # the same through `foresight run`
    needs: tuple[str, ...] = ()  # lines that must be run before those
    once: bool = False  # each key is pressed only once
    goes_on: bool = False  # it works on between keys, so its first paint is what is timed


def typed(name: str, *lines: str, before: str = "") -> Action:
    return Action(name, tuple(f":{line}\r" for line in lines), before, lines)


# What opens the line, then the keys that are timed one by one.
TYPING = {
    "task with live odds": ("t", "17x4-2-2+1+2+1"),
    "task by name, with completion": ("t", "ines fir -2range hard"),
    "attack with live odds": ("3:attack ", "teo s1 baton -1 +2"),
    "roster filter": ("1/", "mirka"),
    "palette": (":", "preempt"),
}

TABS = ("Characters", "Task", "Combat", "Interaction", "Procedures", "Rules")
ACTIONS = {
    "current": (
        Action(
            "a tab's first visit, to its first paint",
            tuple("1345678"),
            "2",
            once=True,
            goes_on=True,
        ),
        Action("tab switches", tuple("13456782"), "2"),
        *(
            Action(f"cursor on the {name} tab", ("j", "k"), tab)
            for tab, name in zip("123457", TABS, strict=True)
        ),
        Action("roll on the Task tab", ("r", "+r"), "2"),
        typed("task", "task ines fir -2", "task 17x4 -1"),
        Action("amend", ("e-1\r", "e+1\r"), "t17x4\r", ("amend -1", "amend +1"), ("task 17x4",)),
        typed("oppose", "oppose ines stealth vs teo pc"),
        Action("undo and redo", ("u", "U"), lines=("undo", "redo")),
        typed("note", "note the porter lies", "note the porter tells the truth"),
        typed("set", "set teo ST=12", "set teo ST=13", before="1"),
        typed("add and remove", "add Zed", "remove zed"),
        Action("next", ("n",), "3", ("next",)),
        Action(
            "attack",
            ("u:attack s1 s2 pistol =20\r", "u:attack s1 s3 knife =9\r"),
            "n",
            ("attack s1 s2 =99",),
        ),
        Action(
            "damage",
            ("u:damage s1 s2 s3 dc=6\r", "u:damage s2 s3 dc=6\r"),
            lines=("damage s1 dc=6", "undo"),
        ),
        typed("react", "react s4", "react s5"),
        typed("exert and rest", "exert wren =99", "rest wren"),
        typed("pin", "pin -1 fog", "unpin"),
        typed("clock", "clock +1m"),
        typed("meet", "meet quill ines again", "meet quill noor again"),
        typed("persuade", "persuade again", "persuade -1 opposed again"),
        Action(
            "procedure step",
            (":step stage=1\r",),
            ":begin hack ines\r",
            ("step stage=1",),
            ("begin hack ines",),
        ),
        typed("session", "session start"),
        Action("log page", ("\x1b[5~",), "6"),
        Action("log search, first results", ("/pier\r", "/clue 99996\r"), "6", goes_on=True),
    ),
    "1986": (
        Action("1986 next", ("n",), "3", ("next",)),
        Action(
            "1986 attack",
            ("u:attack s1 s2 pistol 9m =9\r", "u:attack s1 s3 dagger =9\r"),
            "n",
            ("attack s1 s2 =99",),
        ),
    ),
    "decisive": (
        typed("Decisive task", "task ines agility/ranged bow", "task 3/4 adv"),
        typed("Decisive kudos", "award ines"),
        typed("Decisive oppose", "oppose 3/4 vs teo wits/notice", "oppose 2/2 vs 3/3"),
    ),
}
