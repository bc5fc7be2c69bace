"""The race server: the only judge of moves, progress and results.

Its modules are internal, and may change; its command and its protocol are public.
"""

# It decides whether the compiled modules run, so it comes before any of them.
import eightoff.shared  # noqa: F401
