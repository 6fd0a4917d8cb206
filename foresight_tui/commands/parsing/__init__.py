"""The readers of words that several commands share."""
