"""Stands in for a bot's file in the processes that the bot itself starts.

A bot's file runs as the module `kaboard_bot`. A worker of `multiprocessing` that was spawned, not
forked, imports that name to find the bot's functions, and is given the file in place of this one.
"""

from kaboard_sdk.botfile import load_inherited_file

load_inherited_file()
