"""Who may reach the server, from where, and in which role."""
