"""Players, tables and clocks as plain objects that touch no socket, file or wall clock."""
