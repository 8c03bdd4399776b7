"""The Magic Fold race."""
