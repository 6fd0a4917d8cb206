"""Fights, for all three rule sets."""
