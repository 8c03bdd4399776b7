"""The log of events and matches, seating and standings."""
