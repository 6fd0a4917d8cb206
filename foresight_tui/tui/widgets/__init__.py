"""Pieces that several tabs draw with. They hold no state."""
