"""Where phones find the table."""

import ipaddress
import socket
from urllib.parse import urlsplit


def is_loopback(host: str) -> bool:
    """On a socket that takes both families, an IPv4 caller has a name like ::ffff:127.0.0.1."""
    try:
        return ipaddress.ip_address(host.removeprefix("::ffff:")).is_loopback
    except ValueError:
        return host == "localhost"


def address(host: str, port: int) -> str:
    """The page of a table that listens on this host and port."""
    name = f"{socket.gethostname().partition('.')[0]}.local" if host in ("0.0.0.0", "::") else host
    return f"http://{f'[{name}]' if ':' in name else name}{f':{port}' * (port != 80)}/"


def numeric_address(url: str) -> str | None:
    """This computer's page by number, for phones that cannot look up a .local name.

    None if `url` has no such name, or with no network.
    """
    parts = urlsplit(url)
    if not str(parts.hostname).endswith(".local"):
        return None
    import ifaddr  # The lights come up sooner without it.

    found = (ipaddress.ip_address(ip.ip) for card in ifaddr.get_adapters() for ip in card.ips if isinstance(ip.ip, str))
    own = next((ip for ip in found if not ip.is_loopback and not ip.is_link_local), None)
    return address(str(own), parts.port or 80) if own else None
