"""The scripts that bring a database from each format to the next."""
