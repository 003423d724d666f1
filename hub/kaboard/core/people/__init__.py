"""Names, accounts, presence and sanctions."""
