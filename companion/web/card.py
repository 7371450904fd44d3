"""The QR card that lets a phone join."""

from html import escape
from textwrap import wrap
from typing import TYPE_CHECKING
from urllib.parse import quote

from companion.faults.fault import Fault
from companion.web.addresses import Invitation, Reachable

if TYPE_CHECKING:
    import segno

_COLOURS = ("#d92d2d", "#f7c521", "#2468e0", "#128544")


def join_link(url: str, code: str) -> str:
    """A browser never sends what follows the #, so the code reaches no log."""
    return f"{url.rstrip('/')}/#code={quote(code, safe='')}"


def spaced(code: str) -> str:
    return "-".join(code[at : at + 4] for at in range(0, len(code), 4)) if len(code) in (8, 12) else code


def qr_code(url: str, code: str) -> "segno.QRCode":
    import segno  # Most evenings nobody asks for the card, and the daemon is smaller without it.

    return segno.make(join_link(url, code), error="m", micro=False)


def card_svg(invitation: Invitation, code: str, player: str | None = None) -> str:
    """An A6 card, in millimetres: the table's, or that of one `player`'s seat."""
    which = "the seat's code" if player else "the table code"
    marbles = "".join(f'<circle cx="{42 + 7 * n}" cy="26" r="2.4" fill="{fill}"/>' for n, fill in enumerate(_COLOURS))
    middle = _why_not(invitation, which) if isinstance(invitation, Fault) else _way_in(invitation, code, which)
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" width="105mm" height="148mm" viewBox="0 0 105 148" '
        'text-anchor="middle" fill="#2d2015">'
        '<rect x="1" y="1" width="103" height="146" rx="6" fill="#fff" stroke="#b9935c" stroke-width=".6"/>'
        f"{_text(player or 'Wa Hoo', 19, 12, 'Georgia, serif', 700)}{marbles}{middle}"
        f"{_text(spaced(code), 140, 9, 'monospace', 700)}</svg>\n"
    )


def _text(words: str, y: int, size: float, family: str = "sans-serif", weight: int = 400) -> str:
    font = f'font-size="{min(size, 135 / len(words)):.2f}" font-family="{family}" font-weight="{weight}"'
    return f'<text x="52.5" y="{y}" {font}>{escape(words)}</text>'


def _way_in(table: Reachable, code: str, which: str) -> str:
    matrix = qr_code(table.url, code).matrix
    squares = "".join(f"M{x} {y}h1v1h-1z" for y, row in enumerate(matrix) for x, dark in enumerate(row) if dark)
    other = _text(f"or {table.other.rstrip('/')}", 124, 4.2) if table.other else ""
    return (
        f'<path transform="translate(20.5 36) scale({64 / len(matrix):.4f})" fill="#000" '
        f'shape-rendering="crispEdges" d="{squares}"/>{_text("Scan to play, or open", 112, 4.2)}'
        f"{_text(table.url.rstrip('/'), 118 if other else 121, 5, weight=700)}{other}"
        f"{_text(f'and type {which}', 130, 4.2)}"
    )


def _why_not(fault: Fault, which: str) -> str:
    lines = wrap(str(fault), 26, break_on_hyphens=False)
    return "".join(_text(line, 56 + 8 * n, 5) for n, line in enumerate(lines)) + _text(
        f"{which.capitalize()} is", 130, 4.2
    )
