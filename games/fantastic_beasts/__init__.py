"""Fantastic Beasts."""
