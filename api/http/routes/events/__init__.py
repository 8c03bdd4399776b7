"""The routes of events and seasons."""
