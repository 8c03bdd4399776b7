"""Tells which icon a cell is."""
