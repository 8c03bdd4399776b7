"""The commands that play, simulate and score the four games."""
