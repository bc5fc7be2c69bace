"""The window's screens and dialogs, with the bases that they share and a review's two pages."""
