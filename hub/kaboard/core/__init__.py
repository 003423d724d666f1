"""What may happen, asked by player id. It knows no connection and no bytes."""
