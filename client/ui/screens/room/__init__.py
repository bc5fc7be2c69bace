"""A stay in a room: its connection, the lobby, the race, the results and watching."""
