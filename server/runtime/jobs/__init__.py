"""The hub's slow work, which no move may wait for: solving, packing races, and ratings."""
