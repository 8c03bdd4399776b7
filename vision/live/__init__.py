"""Judging from a camera or a video."""
