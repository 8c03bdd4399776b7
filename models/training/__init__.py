"""The scripts that make the shipped models. They need the `train` extra."""
