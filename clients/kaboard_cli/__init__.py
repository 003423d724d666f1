"""The `kaboard` command: arguments, and the one place where the parts are put together."""
