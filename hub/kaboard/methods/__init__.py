"""The RPC methods, in a file for each feature. Each calls the core and returns a typed message."""
