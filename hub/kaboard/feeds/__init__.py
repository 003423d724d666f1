"""Who follows what, and each change packed once for them."""
