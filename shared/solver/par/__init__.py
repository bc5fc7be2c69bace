"""Short wins when building by suit: one that is found quickly, and one that is proved shortest.

Each card goes up once, so a win's length is settled by its other moves, which are its *cost*.
"""
