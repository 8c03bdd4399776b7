"""Dealing, reading and grading decks of spell cards."""
