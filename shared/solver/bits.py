"""Counting the bits of a mask. Compiled modules get `c_bits.pxd` under this name instead."""

count = int.bit_count
length = int.bit_length
ONE = 1  # to shift: a compiled module makes it 64 bits wide, which a plain 1 is not
