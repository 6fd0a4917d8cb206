"""Tables that only today's edition has."""
