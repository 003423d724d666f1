"""Self-play that tells a designer how a game behaves: `design`, then `findings`, then a report."""
