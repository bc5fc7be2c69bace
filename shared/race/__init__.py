"""Games against the clock: a racer's headway, who is ahead, recordings and their review."""
