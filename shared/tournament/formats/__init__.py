"""The ways to run a tournament: a file for each, and the table that lists them."""
