"""Tournaments. The formats see only results; `room` joins them to races."""
