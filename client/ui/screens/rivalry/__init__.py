"""What lasts between two friends: their head-to-head, and challenges."""
