"""Where bots are trained and measured."""
