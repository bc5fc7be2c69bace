"""The connections that are to a club and not to a room: its organiser's and its members'."""
