"""TOML as people really save it: from Notepad, with a capital T in True, with curly quotes."""

import re
import tomllib
from pathlib import Path
from typing import Any

from companion.parsing.errors import InvalidError
from companion.parsing.text import EDITORS, decode_text

LARGEST = 64 * 1024

# Strings and comments come first, so that nothing inside them is touched. Windows code pages that were read as
# Latin-1 have their curly quotes at 91 to 94.
_TOKEN = re.compile(
    r"""(?P<kept>"(?:[^"\\\n]|\\.)*"|'[^'\n]*'|\#.*)"""
    r"|[\u201c\u2018\x93\x91](?P<curly>[^\u201d\u2019\x94\x92\"\n]*)[\u201d\u2019\x94\x92]"
    r"|(?P<switch>\b(?:true|false)\b)"
    r"|(?P<space>\u00a0)",
    re.IGNORECASE,
)


def read_toml(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST + 1)
    except OSError as error:
        raise InvalidError(f"It cannot be read: {error.strerror}.") from None
    if len(data) > LARGEST:
        raise InvalidError(f"It is larger than {LARGEST // 1024} kB, so it is no config file.")
    text = tidy_text(decode_text(data, EDITORS).text)
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise InvalidError(_explained(error, text)) from None


def tidy_text(text: str) -> str:
    return _TOKEN.sub(_tidied, re.sub(r"\r+\n?", "\n", text))


def _tidied(token: re.Match[str]) -> str:
    if token["curly"] is not None:
        return f'"{token["curly"]}"'
    return token["kept"] or (token["switch"] or " ").lower()


def _explained(error: Exception, text: str) -> str:
    found = re.search(r"at line (\d+)", str(error))
    lines = text.split("\n") if found else text.rstrip().split("\n")
    line = lines[int(found[1]) - 1 if found else -1].strip()[:80]
    unquoted = re.fullmatch(r"([\w.]+)\s*=\s*([A-Za-z/][^\s#]*)\s*(#.*)?", line)
    hint = f' Words need quotes: {unquoted[1]} = "{unquoted[2]}"' if unquoted else ""
    return f"{line!r} is not TOML: {error}.{hint}"
