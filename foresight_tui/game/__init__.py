"""Plays typed actions and gives events. It sees no typed words and makes no sentences."""
