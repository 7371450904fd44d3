"""A seat's code. It is worked out and never stored, so it ends with the table code and with the seat's holder."""

import hashlib
import hmac
from functools import lru_cache

from companion.store.code import LETTERS, tidy

LENGTH = 12
# A seat's holder could otherwise try table codes against their own, as fast as a computer can hash.
_ROUNDS = 20_000


@lru_cache(maxsize=2)
def _key(table_code: str) -> bytes:
    return hashlib.pbkdf2_hmac("sha256", tidy(table_code).encode(), b"wahoo seats", _ROUNDS)


def seat_code(table_code: str, colour: str, handovers: int) -> str:
    number = int.from_bytes(hmac.digest(_key(table_code), f"{colour} {handovers}".encode(), "sha256"))
    return "".join(LETTERS[number // len(LETTERS) ** place % len(LETTERS)] for place in range(LENGTH))
