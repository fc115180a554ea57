"""Why something could not be done. Messages are for players, and hold no card or token."""


class Refused(Exception):
    """A command that changed nothing."""


class NoSuchTable(Refused):
    def __init__(self) -> None:
        super().__init__("There is no table with that code")


class UnreadableTable(Refused):
    def __init__(self) -> None:
        super().__init__("This table was stored in a form that this server cannot read")


class SiteIsFull(Refused):
    def __init__(self) -> None:
        super().__init__("This site has all the tables that it can keep. Try again tomorrow")
