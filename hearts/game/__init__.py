"""Rounds and games as pure values. They hold the secrets, and make the views."""
