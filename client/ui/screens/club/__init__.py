"""The club on this computer: its tournaments, its seasons, its members and its backup."""
