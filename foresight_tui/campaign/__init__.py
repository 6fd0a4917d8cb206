"""The frozen state of a game, its history, and what the players may see of it."""
