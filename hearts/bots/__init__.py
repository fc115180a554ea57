"""Bots: a seat's view in, a choice out. Importing the package loads neither numpy nor numba."""
