"""The commands that read photos, and those for the carpets that they show."""
