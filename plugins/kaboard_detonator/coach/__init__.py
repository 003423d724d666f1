"""What the coach is given: lessons, puzzles, and exact answers."""
