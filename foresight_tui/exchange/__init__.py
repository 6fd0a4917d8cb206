"""Files that come in and go out: rosters, builder JSON, our own JSON, Markdown and scripts."""
