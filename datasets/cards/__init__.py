"""Made-up decks, and labelled photos of their cards."""
