"""Printed pages: cards, carpets, the track, worksheets and an event's papers."""
