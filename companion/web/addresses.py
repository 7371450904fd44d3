"""Where phones find the table."""

import ipaddress
import socket
from typing import NamedTuple
from urllib.parse import urlsplit

from companion.faults.fault import Fault

EVERYWHERE = ("0.0.0.0", "::")
LOOPBACK_ONLY = Fault(
    "web-loopback", "Phones cannot reach this table, as only this computer is let in", "start it with --host 0.0.0.0"
)
NO_NETWORK = Fault("web-no-network", "Phones cannot reach this table, as this computer is on no network", "join one")


class Reachable(NamedTuple):
    url: str
    # A second way in, for a phone that the first fails.
    other: str | None = None


# Where to send a phone, or why none can come.
Invitation = Reachable | Fault


def is_loopback(host: str) -> bool:
    """On a socket that takes both families, an IPv4 caller has a name like ::ffff:127.0.0.1."""
    try:
        return ipaddress.ip_address(host.removeprefix("::ffff:")).is_loopback
    except ValueError:
        return host.rstrip(".").rpartition(".")[2] == "localhost"


def address(host: str, port: int) -> str:
    """The page of a table that listens on this host and port."""
    name = f"{socket.gethostname().partition('.')[0]}.local" if host in EVERYWHERE else host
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


def is_this_computer(url: str) -> bool:
    """Whether it names whichever computer opens it, which on a phone is the phone."""
    name = urlsplit(url).hostname or ""
    return is_loopback(name) or name in EVERYWHERE


def invitation(host: str, port: int, opened_at: str | None = None) -> Invitation:
    """For a table that listens on this host and port. An address that it was `opened_at` is known to work."""
    if opened_at and not is_this_computer(opened_at):
        return Reachable(opened_at, numeric_address(opened_at) if host in EVERYWHERE else None)
    if is_loopback(host):
        return LOOPBACK_ONLY
    own = address(host, port)
    if host not in EVERYWHERE:
        return Reachable(own)
    if not opened_at:
        return Reachable(own, numeric_address(own))
    # A computer with a browser on it is seldom a Pi, and may not answer to its .local name.
    return Reachable(number, own) if (number := numeric_address(own)) else NO_NETWORK
