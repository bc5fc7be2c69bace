"""What is read from and written to files: move lists, entrant lists, race files and exports."""
