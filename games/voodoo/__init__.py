"""Voodoo."""
