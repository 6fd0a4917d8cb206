"""Events as the GM reads them and as JSON, and in `players.py`, as the players may."""
