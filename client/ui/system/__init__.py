"""What the window needs of the desktop: a display, sound, the clipboard and background work."""
