"""The colours that all the cards share."""

GOLD, DARK_GOLD, PALE_GOLD = "#e0ae42", "#ad7c22", "#f6dc98"
CREAM, IVORY, INK = "#fcf1d2", "#fffcf2", "#1d2033"
