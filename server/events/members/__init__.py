"""The races that a club's members hold by themselves: the daily one, and live ones."""
