"""The breakpoints that the stylesheet goes by."""

SMALLEST = (40, 12)
NARROW = 70  # below this, a tab shows one pane at a time
WIDE = 120  # from this, a side column shows
SHORT = 20
TALL = 32
ACROSS = [(0, "narrow"), (NARROW, "usual"), (WIDE, "wide")]
DOWN = [(0, "short"), (SHORT, "medium"), (TALL, "tall")]


def classes_for(width: int, height: int) -> str:
    across = [name for least, name in ACROSS if width >= least]
    down = [name for least, name in DOWN if height >= least]
    return f"{across[-1]} {down[-1]}"


def tab_width(width: int) -> int:
    """What the stylesheet leaves beside the side column, for keys that move through a grid."""
    return width * 65 // 100 if width >= WIDE else width
