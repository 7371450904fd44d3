"""The listening socket, and waitress on it."""

import errno
import socket
from collections.abc import Callable
from typing import TYPE_CHECKING

from companion.faults.fault import Fault, FaultError
from companion.threads.worker import Worker
from companion.web.addresses import address

if TYPE_CHECKING:
    from flask import Flask


class CannotListenError(FaultError):
    pass


def listen(host: str, port: int) -> socket.socket:
    """The host :: takes IPv4 too, as a phone may find a .local name by either."""
    if host == "::" and not socket.has_dualstack_ipv6():
        host = "0.0.0.0"
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=256, dualstack_ipv6=host == "::")
    except PermissionError:
        fault = Fault(
            "web-port-reserved", f"Port {port} is for root and services only", "use sudo, or a port above 1023"
        )
    except (OSError, TypeError, UnicodeError) as error:
        fault = Fault("web-host", f"Cannot listen on {host}, port {port} ({error})", "check --host or web.host")
        if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
            fault = Fault("web-port-taken", f"Port {port} is already in use", "choose another with --port or web.port")
    raise CannotListenError(fault)


class Server(Worker):
    """Takes the port at once, so that a clash stops the start. The site itself is built in the thread."""

    def __init__(self, host: str, port: int, make_app: "Callable[[], Flask]") -> None:
        super().__init__("web")
        self.host, self._make_app = host, make_app
        self._close: Callable[[], None] = lambda: None
        self._socket = listen(host, port)
        self.port: int = self._socket.getsockname()[1]
        self.url = address(host, self.port)

    def work(self) -> None:
        from companion.web.serving import Serving

        serving = Serving(self._make_app(), self._socket)
        self._close = serving.close
        if not self.stopping.is_set():
            serving.run()

    def wake(self) -> None:
        self._close()
