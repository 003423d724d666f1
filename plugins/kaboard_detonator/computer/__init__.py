"""The computer opponents: a judge of states, a planner of turns, and the levels."""
