"""From a typed line to an action: the registry, the parser, and a thin module for each subject."""
