"""Finds the spell cards in a photo, and tells which they are."""
