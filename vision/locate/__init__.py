"""Finds the cloths in a photo, and their cells."""
