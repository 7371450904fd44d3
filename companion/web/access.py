"""Who may change the game: someone with the table code, on the table's own page."""

import hashlib
import hmac
import ipaddress
import socket
import threading
import time
from collections.abc import Callable, Iterable
from urllib.parse import urlsplit

from flask import Response, request
from werkzeug.exceptions import Forbidden, TooManyRequests, Unauthorized

from companion.rules import IllegalError
from companion.store.code import tidy
from companion.web.guesses import Guesses

# Phones that joined an earlier release have the cookie under this name.
PLAIN_COOKIE = "wahoo"
_A_YEAR = 365 * 24 * 3600


def _token(code: str) -> str:
    return hashlib.sha256(f"wahoo cookie {tidy(code)}".encode()).hexdigest()


def _cookie() -> str:
    """A browser shares its cookies between a host's ports, so each table names its own."""
    return f"{PLAIN_COOKIE}-{request.environ['SERVER_PORT']}"


class Access:
    """`keep` stores a changed code. It is None where the code came from a flag."""

    def __init__(self, code: str, names: Iterable[str], keep: Callable[[str], None] | None) -> None:
        self.code, self._keep = code, keep
        self._guesses = Guesses()
        self._lock = threading.Lock()
        # Held while the card is written to, which other requests should not have to wait for.
        self._changing = threading.Lock()
        own = socket.gethostname().lower()
        self._names = {"localhost", "wahoo", "wahoo.local", own, f"{own.partition('.')[0]}.local", *names}

    def guard(self) -> None:
        """Runs before every request. Anyone may look."""
        if request.method not in ("GET", "HEAD", "OPTIONS"):
            self.require_code()

    def require_code(self) -> str:
        """The code that this request has shown. The table's may be another a moment later."""
        if not self.is_our_host():
            raise Forbidden("That is not one of this table's names. Add it to web.names in the config.")
        ours = [f"{scheme}://{request.headers['Host'].lower()}" for scheme in ("http", "https")]
        if request.headers.get("Origin", ours[0]).lower() not in ours:
            raise Forbidden("Only the table's own page may control it. A proxy must pass the Host header on.")
        scheme, _, code = request.headers.get("Authorization", "").partition(" ")
        cookie = request.cookies.get(_cookie()) or request.cookies.get(PLAIN_COOKIE)
        offered = _token(code) if scheme.lower() == "bearer" else cookie
        if not offered:
            raise Unauthorized("Enter the table code to play.")
        with self._lock:
            known = self.code
            right = hmac.compare_digest(offered.encode(), _token(known).encode())
            wait = self._guesses.wait(request.remote_addr or "", offered[:64], right, time.monotonic())
        if wait:
            raise TooManyRequests(f"Too many wrong codes: wait {wait} s and try again.", retry_after=wait)
        if not right:
            raise Unauthorized("That is not the table code.")
        return known

    def has_code(self) -> bool:
        try:
            self.require_code()
        except (Forbidden, Unauthorized, TooManyRequests):
            return False
        return True

    def is_our_host(self) -> bool:
        """A stranger's name that resolves to us is how a web page elsewhere would reach the table."""
        try:
            name = (urlsplit(f"//{request.headers.get('Host', '')}").hostname or "").rstrip(".")
            return name in self._names or bool(ipaddress.ip_address(name))
        except ValueError:
            return False

    def change(self, code: str) -> None:
        """Every other phone has to join again."""
        if self._keep is None:
            raise IllegalError("This table's code is set by --table-code, so it can only be changed there.")
        with self._changing:
            # Of two changes at once, the second was asked for with a code that no longer counts.
            if code == self.require_code():
                raise IllegalError("That is the table code already, so nothing has changed.")
            try:
                self._keep(code)
            except OSError as error:
                cause = error.strerror
                raise IllegalError(f"The code is unchanged, as the new one cannot be saved: {cause}.") from None
            with self._lock:
                self.code, self._guesses = code, Guesses()

    def remember(self, response: Response, code: str) -> Response:
        response.set_cookie(_cookie(), _token(code), max_age=_A_YEAR, httponly=True, samesite="Lax")
        return response
