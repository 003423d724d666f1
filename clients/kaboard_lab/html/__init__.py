"""What the reports of the arena and the study are made of."""
