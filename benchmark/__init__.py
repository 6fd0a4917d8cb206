"""Times the product against the smallest Textual app. Run it with `python -m benchmark`."""
