"""Files and scripts that come in, and files that go out."""
