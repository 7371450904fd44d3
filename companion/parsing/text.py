"""Bytes as text, in whichever encoding an editor saved them."""

from math import inf
from typing import NamedTuple

from companion.parsing.errors import InvalidError

UNICODE = ["utf_8", "utf_16"]
# With what older Notepads call ANSI. Latin-1 takes any bytes, so a comment in another code page does no harm.
EDITORS = [*UNICODE, "cp1252", "latin_1"]
NOT_TEXT = "That is not UTF-8 text, so it is not JSON. It may be a photo, or text saved in another encoding."


class Decoded(NamedTuple):
    text: str
    # The encoding in which to write it back.
    encoding: str


def decode_text(data: bytes, encodings: list[str]) -> Decoded:
    """In the first of `encodings` that fits."""
    from charset_normalizer import from_bytes  # A table with no config file starts sooner without it.

    # Left to itself it would take a list of hole names for noise, and an emoji for cp1252.
    fitting = from_bytes(data, cp_isolation=encodings, threshold=inf, preemptive_behaviour=False)
    found = min(fitting, key=lambda match: encodings.index(match.encoding), default=None)
    if found is None:
        raise InvalidError(NOT_TEXT)
    return Decoded(str(found), "utf_8_sig" if found.encoding == "utf_8" and found.bom else found.encoding)
