"""What lies in an owner's box: a carpet, a deck with its pictures, and their files."""
