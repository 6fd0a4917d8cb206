"""The 1986 turn."""
