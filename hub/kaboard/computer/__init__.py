"""Computer opponents for any game."""
