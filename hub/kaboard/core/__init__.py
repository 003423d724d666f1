"""The hub's rules: what may happen. They know players by id, and know nothing of connections."""
