"""The game's own widgets, which several screens show: boards, standings and charts."""
