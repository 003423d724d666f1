"""One session for each client: who they are, and their requests on the way to a method."""
