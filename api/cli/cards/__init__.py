"""The commands that solve, deal, scan and print cards."""
