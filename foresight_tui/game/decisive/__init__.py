"""The Decisive Factor System in play."""
