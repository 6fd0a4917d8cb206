"""One module for each tab: its cursor, its own keys and its drawing."""
