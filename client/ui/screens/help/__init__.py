"""Pages that open over any screen: the rules, the keys, the settings and the statistics."""
