"""Artwork as SVG text, which needs no window to be made."""
