"""The fields and answers that several routes share."""
