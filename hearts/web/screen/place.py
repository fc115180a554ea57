"""Where a table is served from: what a region needs of the request that opened its socket."""

from dataclasses import dataclass, field
from typing import Self

from flask import current_app, request
from werkzeug.routing import Map

from hearts.web import addresses


@dataclass(frozen=True, slots=True)
class Place:
    """Hashable, so it can be part of a region's key."""

    code: str
    invitation: str
    local_only: bool
    root: str
    routes: Map = field(compare=False)

    @classmethod
    def of_request(cls) -> Self:
        code = (request.view_args or {})["code"]
        invitation, local_only = addresses.invitation(code), addresses.is_local_only()
        return cls(code, invitation, local_only, request.script_root, current_app.url_map)

    def url(self, endpoint: str, **values: object) -> str:
        """`url_for`, as a path, outside a request."""
        return self.routes.bind("", self.root or "/").build(endpoint, values)
