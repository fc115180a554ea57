"""An open, self-hostable place to play Hearts."""
