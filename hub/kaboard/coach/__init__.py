"""Lessons, puzzles, reviews and exact answers, for any game. Nothing here knows of a hub."""
