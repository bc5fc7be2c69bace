"""The artwork and its colours, as SVG and JSON, which need no window to be made."""
