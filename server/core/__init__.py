"""The parts that a room is made of, and what is stored of them. None knows its room."""
