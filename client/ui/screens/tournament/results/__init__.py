"""Taking an evening's results out of the window: sending the standings, and the export."""
