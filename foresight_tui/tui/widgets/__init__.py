"""Textual widgets that draw what a model gives them, and take no keys."""
