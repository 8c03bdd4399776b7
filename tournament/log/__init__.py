"""An event's log: its actions, their effects, and what an undo takes back."""
