"""Who sits where in a round, which cards they get, and the time trial."""
