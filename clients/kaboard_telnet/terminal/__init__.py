"""A person's terminal: from typed bytes to lines, and from text and boards to output.

Nothing here touches a socket or knows a command. `terminal.py` puts the other files together.
"""
