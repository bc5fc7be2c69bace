"""The room, what its players may ask and see, and the hub that holds all the rooms."""
