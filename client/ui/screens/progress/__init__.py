"""What the player has done: pars, the daily calendar and the statistics."""
