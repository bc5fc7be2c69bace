"""A club, wherever it is kept: its daily race and tables, and all that its organiser does."""
