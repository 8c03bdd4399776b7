"""One game interface, and the four games on it."""
