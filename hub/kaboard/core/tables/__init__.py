"""Seating, play, clocks, absences and ratings."""
