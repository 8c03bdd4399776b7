"""Players' names from a list, as people save it."""
