"""Widgets, dialogs and the base of a screen, and how they are drawn and get their input."""
