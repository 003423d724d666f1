"""Players, tables and clocks as plain objects. Nothing here touches a socket, a file or the time."""
