"""What is kept in SQLite: the log, events, archives, links and matches."""
