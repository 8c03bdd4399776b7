"""Seeded carpet designs and labelled scenes."""
