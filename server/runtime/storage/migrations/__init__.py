"""Bringing an earlier release's database up to date.

The steps to format 5 call today's scoring and today's records, so a change to those can change what
they write. The releases' samples, in tests/compatibility, hold them to what was stored.
"""
