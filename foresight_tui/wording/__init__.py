"""Events as the GM reads them and as JSON, and in `players/`, as the players may."""
