"""Who may do what in an event: results, rulings, appeals and penalties."""
