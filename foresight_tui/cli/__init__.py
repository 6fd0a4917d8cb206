"""The `foresight` command: its arguments, and its text and JSON output."""
