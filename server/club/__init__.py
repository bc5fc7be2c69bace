"""The club that a server keeps: its members, its ledger, and what an organiser can ask of it."""
