"""The GM's notes: a folder of Markdown, read as pages that can be played. It is never changed."""
