"""A club's seasons and members as they are shown and exported: pages, CSV and JSON."""
