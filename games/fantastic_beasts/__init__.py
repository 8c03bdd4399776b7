"""Fantastic Beasts: two races to capture beasts in New York, and a co-operative game."""
