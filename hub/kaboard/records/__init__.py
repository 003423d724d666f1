"""Games as files: our record format, each game's own formats, and users' text."""
