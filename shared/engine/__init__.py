"""The game itself: cards, moves, rules, deals, undo, and how each is written as text."""
