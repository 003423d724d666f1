"""The web port: the page, and msgpack-RPC over a WebSocket."""
