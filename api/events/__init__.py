"""What the command line and the server share about events."""
