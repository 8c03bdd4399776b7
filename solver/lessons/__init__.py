"""The way to a face as steps that hands can follow, and courses made of them."""
