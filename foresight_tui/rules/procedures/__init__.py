"""Staged procedures: a data format, its interpreter, and the ones that we ship."""
