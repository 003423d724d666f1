"""The RPC methods. Each checks its parameters, calls the core, and returns a typed message."""
