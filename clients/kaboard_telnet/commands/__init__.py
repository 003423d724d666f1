"""What people can type, by feature. `catalogue.py` lists every command with its help."""
