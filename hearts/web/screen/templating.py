"""Jinja as both pages and regions use it. Regions are drawn outside any request."""

from collections.abc import Hashable
from functools import cache, lru_cache
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from hearts.level import Level
from hearts.rooms.text import CHAT_LIMIT, NAME_LIMIT
from hearts.rules.cards import CODES, card_name, members, parse_card
from hearts.rules.scoring import scoring_cards
from hearts.rules.tricks import winning_play
from hearts.web.assets import HOME
from hearts.web.screen.chart import race
from hearts.web.screen.options import HOUSE_RULES, TABLE_SETTINGS, departures
from hearts.web.screen.wording import counted, initial, listed, signed


@lru_cache(16)
def _for_all_seats(template: str, name: str, *arguments: Hashable) -> Markup:
    """A macro that the seats of a table call alike, one after another, is drawn once."""
    return Markup(call_macro(template, name, *arguments))


def configure(environment: Environment) -> Environment:
    environment.loader = FileSystemLoader(HOME / "templates")
    environment.trim_blocks = environment.lstrip_blocks = True
    environment.filters.update(
        card_code=CODES.__getitem__,
        card_codes=lambda cards: [CODES[card] for card in members(cards)],
        card_name=card_name,
        counted=counted,
        initial=initial,
        listed=listed,
        members=members,
        parse_card=parse_card,
        point_cards=lambda taken, rules: members(taken & scoring_cards(rules)),
        race=race,
        signed=signed,
        winning_play=winning_play,
    )
    environment.globals.update(
        CHAT_LIMIT=CHAT_LIMIT,
        HOUSE_RULES=HOUSE_RULES,
        LEVELS=tuple(Level),
        NAME_LIMIT=NAME_LIMIT,
        TABLE_SETTINGS=TABLE_SETTINGS,
        departures=departures,
        for_all_seats=_for_all_seats,
    )
    return environment


macros = configure(Environment(autoescape=True, auto_reload=False, undefined=StrictUndefined))


@cache
def _macro(template: str, name: str) -> Any:
    return getattr(macros.get_template(template).module, name)


def call_macro(template: str, name: str, /, *arguments: Any, **extras: Any) -> str:
    html = _macro(template, name)(*arguments, **extras)
    return "\n".join(filter(None, map(str.strip, str.split(html, "\n"))))  # Without its indents.
