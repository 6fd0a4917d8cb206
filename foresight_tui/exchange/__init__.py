"""Files that come in and go out: builder JSON, CSV, our own JSON and Markdown."""
