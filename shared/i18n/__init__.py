"""The catalogue of words: one `.po` file for each language, and the code that reads them."""
