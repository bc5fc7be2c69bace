"""A club apart from any server: its ledger, and the tables and ratings that follow from it."""
