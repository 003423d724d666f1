"""Plays many games without a hub, to rank bots and to measure how fair a game is."""
