"""Counting the bits of a mask. Compiled modules get `c_bits.pxd` under this name instead."""

count = int.bit_count
length = int.bit_length
