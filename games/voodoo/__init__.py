"""Voodoo: roll ingredients, cast curses, and catch your victims out."""
