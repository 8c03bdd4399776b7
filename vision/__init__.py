"""From a photo to a reading and a verdict."""
