"""The server's database, and copies of it."""
