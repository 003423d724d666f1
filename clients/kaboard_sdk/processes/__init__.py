"""Players in processes of their own, where a crash or a hang costs one game and no more.

A `Launcher` gives out a `Seat` for each game, with a fresh process in a private copy of the bot's
folder. `isolation` says what that process may see. A seat talks to any program in the documented
lines of JSON, and to a Python file or a computer level through `python_host`.
"""
