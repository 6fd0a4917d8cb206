"""Staged procedures under way."""
