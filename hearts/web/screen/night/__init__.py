"""The regions around the game: the lobby, the banner, the table's menu and its chat."""

from hearts.web.screen.night import banner, company, lobby

# Importing a module of regions registers them.
__all__ = ["banner", "company", "lobby"]
