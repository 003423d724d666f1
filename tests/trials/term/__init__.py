"""A club's term: a real hub through weekly evenings of everything at once.

To cover a new feature, add a step to `players.py`, or for an admin command to `host.py`. A step is
a function that takes the `Club`. It notes what anyone was told, and `Club.check` holds the hub to
that after every later step, stop, kill and sleep.
"""
