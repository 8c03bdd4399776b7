"""From photos of a flat carpet to a `Carpet`."""
