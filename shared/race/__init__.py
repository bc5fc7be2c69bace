"""Games against the clock: a racer's progress, who is ahead, recordings and their review."""
