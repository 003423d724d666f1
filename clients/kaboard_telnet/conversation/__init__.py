"""A person's conversation with the hub, line by line. It touches no socket."""
