"""What a teacher brings and takes away: class lists, cards to hand out, and results."""
