"""One interface, and one package for each game."""
