"""Training of the nets that find, survey, compare and read spell cards."""
