"""The table at which cards are moved, and the offline games that are played at it."""
