"""Campaigns on disk: TinyDB files, written atomically."""
