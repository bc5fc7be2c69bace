"""What is kept for the player: settings, games, race files and seats. It does I/O."""
