"""The window's language, and the sentences that several screens share."""
