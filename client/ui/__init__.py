"""The pygame window: its main loop, and the navigator that puts the screens together."""
