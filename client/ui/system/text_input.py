"""The system's text input, which turns keys into text by way of any input method."""

import pygame


class TextInput:
    """It is turned off at the table, so that no input method takes the keys there."""

    def __init__(self) -> None:
        self.on = False
        self._place: pygame.Rect | None = None
        pygame.key.stop_text_input()

    def start(self, place: pygame.Rect) -> None:
        """An input method shows its candidates beside `place`, which is in the window's points."""
        if not self.on or place != self._place:
            pygame.key.set_text_input_rect(place)
        if not self.on:
            pygame.key.start_text_input()
        self.on, self._place = True, place

    def stop(self) -> None:
        """Also makes an input method forget what it was composing."""
        if self.on:
            pygame.key.stop_text_input()
        self.on = False
