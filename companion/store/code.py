"""The table code, which lets a phone control the game."""

import secrets
from pathlib import Path

from companion.parsing.text import EDITORS, decode_text
from companion.rules import InvalidError
from companion.store.folder import write_whole

FILE = "table-code"
# No vowels, so that it spells nothing, and nothing that can be misread as something else.
LETTERS = "BCDFGHJKMNPQRSTVWXZ23456789"
LONGEST = 64
SHORTEST_CHOSEN = 6


def tidy(code: str) -> str:
    """A code as it is compared: letter case, spaces and hyphens do not count."""
    return "".join(code.replace("-", " ").split()).upper()


def checked(code: str) -> str:
    if unfit := [sign for sign in code if not tidy(sign).isascii() or not tidy(sign).isprintable()]:
        raise InvalidError(f"A table code cannot have {unfit[0]!r}: use plain letters, digits or signs.")
    if not (code := tidy(code)):
        raise InvalidError("A table code cannot be empty.")
    if len(code) > LONGEST:
        raise InvalidError(f"A table code has at most {LONGEST} letters, digits or signs.")
    return code


def chosen(code: str) -> str:
    """A new code that someone typed on a phone."""
    if len(code := checked(code)) < SHORTEST_CHOSEN:
        raise InvalidError(f"A new table code needs at least {SHORTEST_CHOSEN} letters or digits.")
    return code


def keep_code(folder: Path, code: str) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    write_whole(folder / FILE, f"{code}\n".encode())


def fresh_code() -> str:
    return "".join(secrets.choice(LETTERS) for _ in range(8))


def stored_code(folder: Path) -> str:
    """The folder's code, made on first use. Raises `OSError` or `InvalidError` if it cannot be had."""
    path = folder / FILE
    if not path.exists():
        keep_code(folder, fresh_code())
    try:
        return read_code(path.read_bytes())
    except InvalidError:
        raise InvalidError(f"{path} is damaged. Run 'wahoo rescue', which makes a new code.") from None


def read_code(data: bytes) -> str:
    return checked(decode_text(data, EDITORS).text)
