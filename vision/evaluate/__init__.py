"""From labelled photos to a score."""
