"""From results to standings, seasons and their exports."""
