"""What goes over the wire: typed messages, their framing, and a client with no I/O."""
