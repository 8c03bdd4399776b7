"""A referee for the board game Magic Fold."""
