"""Fairy Tale: draft five cards, play three, four times over."""
