"""Go, scored by area."""
