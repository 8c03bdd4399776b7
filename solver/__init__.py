"""Folds, reachable faces, card matching, difficulty and decks."""
