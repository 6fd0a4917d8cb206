"""Fights in the 1986 edition."""
