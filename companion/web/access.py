"""Who may change the game: someone with the table code or a seat's, on the table's own page."""

import hashlib
import hmac
import ipaddress
import socket
import threading
import time
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple
from urllib.parse import urlsplit

from flask import Response, g, request
from werkzeug.exceptions import Forbidden, TooManyRequests, Unauthorized

from companion.rules import IllegalError
from companion.store.code import tidy
from companion.web.guesses import Guesses
from companion.web.seat_codes import seat_code

# Phones that joined an earlier release have the cookie under this name.
PLAIN_COOKIE = "wahoo"
_A_YEAR = 365 * 24 * 3600
# The only routes that a seat's code gets to. Each of them asks `seat_asking`, and refuses what goes beyond that seat.
_OPEN_TO_SEATS = ("access.login", "game.roll", "game.move", "game.adjust")
NOT_FOR_A_SEAT = "This phone has one seat: it rolls and moves on that seat's turn. The rest needs the table code."


class Shown(NamedTuple):
    """A right code, and its seat unless it is the table's."""

    code: str
    seat: str | None = None


def seat_asking() -> str | None:
    """The seat whose code this POST has, or None for the table's."""
    shown: Shown = g.shown
    return shown.seat


def _token(code: str) -> str:
    return hashlib.sha256(f"wahoo cookie {tidy(code)}".encode()).hexdigest()


def _cookie() -> str:
    """A browser shares its cookies between a host's ports, so each table names its own."""
    return f"{PLAIN_COOKIE}-{request.environ['SERVER_PORT']}"


class Access:
    """`keep` stores a changed code, and is None if that came from a flag. `seats` gives each one's handovers."""

    def __init__(
        self,
        code: str,
        names: Iterable[str],
        keep: Callable[[str], None] | None,
        seats: Callable[[], Mapping[str, int]],
    ) -> None:
        self.code, self._keep, self._seats = code, keep, seats
        self._guesses = Guesses()
        self._lock = threading.Lock()
        # Held while the card is written to, which other requests should not have to wait for.
        self._changing = threading.Lock()
        own = socket.gethostname().lower()
        self._names = {"localhost", "wahoo", "wahoo.local", own, f"{own.partition('.')[0]}.local", *names}

    def guard(self) -> None:
        """Runs before every request. Anyone may look."""
        if request.method not in ("GET", "HEAD", "OPTIONS"):
            g.shown = self.require_any_code() if request.endpoint in _OPEN_TO_SEATS else Shown(self.require_code())

    def seat_code(self, table_code: str, colour: str) -> str:
        return seat_code(table_code, colour, self._seats()[colour])

    def require_code(self) -> str:
        """The table code that this request has shown. It may be another a moment later."""
        shown = self.require_any_code()
        if shown.seat:
            raise Forbidden(NOT_FOR_A_SEAT)
        return shown.code

    def require_any_code(self) -> Shown:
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
            shown = self._matching(offered)
            wait = self._guesses.wait(request.remote_addr or "", offered[:64], bool(shown), time.monotonic())
        if wait:
            raise TooManyRequests(f"Too many wrong codes: wait {wait} s and try again.", retry_after=wait)
        if not shown:
            raise Unauthorized("That is not the table code.")
        return shown

    def _matching(self, token: str) -> Shown | None:
        def fits(code: str) -> bool:
            return hmac.compare_digest(token.encode(), _token(code).encode())

        if fits(known := self.code):
            return Shown(known)
        seats = (Shown(seat_code(known, colour, count), colour) for colour, count in self._seats().items())
        return next((shown for shown in seats if fits(shown.code)), None)

    def shown(self) -> Shown | None:
        try:
            return self.require_any_code()
        except (Forbidden, Unauthorized, TooManyRequests):
            return None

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
