import click


class CannotStart(click.ClickException):
    """Ends the command with one line that names the cause and says what to do."""
