class Refusal(Exception):
    """Something that cannot be done. Its message is for the GM, and nothing has changed."""


def internal_fault(error: Exception) -> str:
    """In place of a traceback."""
    return f"That ran into a fault in ForeSight TUI itself ({ascii(error)[:120]})."
