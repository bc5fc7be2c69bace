"""The search for any rules, which tries plain moves. The variants need it."""
