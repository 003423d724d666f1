"""Bots that stay at a hub, for people to challenge or to play a tournament.

Each `Resident` has a `Line` to the hub, and a task for each of its games. Each game has a thread
that waits for a process of its own, so that neither a slow person nor a slow bot holds up another.
"""
