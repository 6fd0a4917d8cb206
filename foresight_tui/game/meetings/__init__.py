"""Meeting an NPC: reading them, the secret Charisma roll, and asking a favour."""
