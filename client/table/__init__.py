"""The table without its pixels: where the cards lie, and what a gesture means."""
