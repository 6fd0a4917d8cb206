"""Every command: `core` runs them, and each other module holds the handlers of one subject."""
