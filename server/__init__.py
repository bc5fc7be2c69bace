"""The race server: the only judge of moves, progress and results.

Its modules are internal, and may change; its command and its protocol are public.
"""
