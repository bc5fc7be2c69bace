"""Colours, fonts and vector artwork, turned into pixels afresh for each size."""
