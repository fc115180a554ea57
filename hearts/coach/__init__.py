"""Hints and reviews: views in, ratings and true reasons out.

Only `judge` searches. The rest is light enough for a web process.
"""
