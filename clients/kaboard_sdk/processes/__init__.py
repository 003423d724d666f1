"""Players in processes of their own, where a crash or a hang costs one game and no more.

A `Pool` gives out a `Seat` for each game. A seat talks to its `Child` over `Pipes`: to any program
in the documented lines of JSON, and to a Python file or a computer level through `player`.
"""
