"""The registry, the parser, and what a handler is given to work with."""
