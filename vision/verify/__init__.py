"""Decides whether the face is whole and each cell is sure."""
