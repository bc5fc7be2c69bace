"""A tournament as the event of a room: its register, its door and the organiser's orders."""
