"""The QR card that lets a phone join."""

from html import escape
from typing import TYPE_CHECKING
from urllib.parse import quote

if TYPE_CHECKING:
    import segno

_COLOURS = ("#d92d2d", "#f7c521", "#2468e0", "#128544")


def join_link(url: str, code: str) -> str:
    """A browser never sends what follows the #, so the code reaches no log."""
    return f"{url.rstrip('/')}/#code={quote(code, safe='')}"


def spaced(code: str) -> str:
    return f"{code[:4]}-{code[4:]}" if len(code) == 8 else code


def qr_code(url: str, code: str) -> "segno.QRCode":
    import segno  # Most evenings nobody asks for the card, and the daemon is smaller without it.

    return segno.make(join_link(url, code), error="m", micro=False)


def card_svg(url: str, code: str, numeric_url: str | None = None) -> str:
    """An A6 card, in millimetres."""
    matrix = qr_code(url, code).matrix
    squares = "".join(f"M{x} {y}h1v1h-1z" for y, row in enumerate(matrix) for x, dark in enumerate(row) if dark)
    marbles = "".join(f'<circle cx="{42 + 7 * n}" cy="26" r="2.4" fill="{fill}"/>' for n, fill in enumerate(_COLOURS))

    def text(words: str, y: int, size: float, family: str = "sans-serif", weight: int = 400) -> str:
        font = f'font-size="{min(size, 135 / len(words)):.2f}" font-family="{family}" font-weight="{weight}"'
        return f'<text x="52.5" y="{y}" {font}>{escape(words)}</text>'

    other = text(f"or {numeric_url.rstrip('/')}", 124, 4.2) if numeric_url else ""
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" width="105mm" height="148mm" viewBox="0 0 105 148" '
        'text-anchor="middle" fill="#2d2015">'
        '<rect x="1" y="1" width="103" height="146" rx="6" fill="#fff" stroke="#b9935c" stroke-width=".6"/>'
        f"{text('Wa Hoo', 19, 12, 'Georgia, serif', 700)}{marbles}"
        f'<path transform="translate(20.5 36) scale({64 / len(matrix):.4f})" fill="#000" '
        f'shape-rendering="crispEdges" d="{squares}"/>'
        f"{text('Scan to play, or open', 112, 4.2)}{text(url.rstrip('/'), 118 if other else 121, 5, weight=700)}{other}"
        f"{text('and type the table code', 130, 4.2)}{text(spaced(code), 140, 9, 'monospace', 700)}</svg>\n"
    )
