"""Pure arithmetic and tables. Nothing here knows of campaigns, files or screens."""
