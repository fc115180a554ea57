"""What the person who runs the server has chosen."""

from dataclasses import dataclass, field
from ipaddress import IPv4Network, IPv6Network

Network = IPv4Network | IPv6Network


@dataclass(frozen=True)
class Settings:
    """Shared by the web servers and the workers. Each field is an option and a HEARTS_ variable."""

    redis_url: str = field(repr=False)  # It may hold a password.

    public_url: str | None = None
    """The address that invitations use, with any sub-path and no trailing slash."""

    pause_scale: float = 1.0
    """Multiplies every pause in a game; 0 removes them."""

    trusted_proxies: tuple[Network, ...] = ()
    """The peers whose X-Forwarded headers count."""

    metrics_token: str | None = field(default=None, repr=False)
    """The bearer token that opens /metrics, which is absent without one."""
