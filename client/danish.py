"""Every text of the window in Danish, by its English."""

DANISH: dict[str, str] = {}
