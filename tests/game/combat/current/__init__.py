"""Fights in the current edition."""
