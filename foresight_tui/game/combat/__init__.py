"""Fights: what the rule sets share, and a package for each ForeSight edition."""
