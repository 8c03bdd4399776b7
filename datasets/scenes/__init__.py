"""Labelled photos and videos of folds."""
