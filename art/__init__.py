"""A carpet's pictures and its file; our own carpet, cards and track; diagrams and PDFs."""
