"""Playing a fight many times over, to see how it is likely to go."""
