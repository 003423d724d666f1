"""The text interface, for telnet, SSH and `kaboard play`.

`telnet.py`, `ssh.py` and `stdio.py` each connect a `terminal.Terminal` to a `Conversation`. That
reads lines through a `Dialogue`, obeys them with `commands`, and passes on the hub's `news`. It is
a client like any other: all that it knows of the hub comes through a `Link`.
"""
