"""A player's own screen."""
