"""The rules of Hearts: ints in, ints out.

The plain functions in `cards`, `play` and `scoring` also serve compiled search and training, so
they keep to what numba compiles: ints, tuples of ints and `HouseRules`.
"""
