"""The owner's saved carpets and decks."""
