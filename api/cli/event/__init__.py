"""The commands that run a tournament and a season."""
