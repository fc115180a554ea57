"""Whether the coach is right, and how long it takes."""
