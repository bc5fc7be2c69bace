"""What a room is for. An event decides who may sit, who races next and what a result means."""
