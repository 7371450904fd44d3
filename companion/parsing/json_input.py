"""JSON from outside, read into a typed value or refused with a sentence."""

import re
from itertools import accumulate
from typing import TypeVar

import msgspec

from companion.parsing.errors import InvalidError
from companion.parsing.text import NOT_TEXT, UNICODE, decode_text

T = TypeVar("T")

DEEPEST = 16
_STRING = re.compile(rb'"[^"\\]*(?:\\.[^"\\]*)*"?', re.DOTALL)
_NOT_BRACKETS = bytes(set(range(256)) - set(b"[]{}"))
# All that JSON has outside its strings.
_BARE = b"[]{},: \t\r\n+-.0123456789Etruefalsn"


_TYPES = {
    "`int`": "a whole number",
    "`float`": "a decimal number",
    "`str`": "text",
    "`bool`": "true or false",
    "`array`": "a list",
    "`object`": "an object",
    "`null`": "null",
}


def _in_words(complaint: str) -> str:
    what, _, where = complaint.partition(" - at ")
    what = what.replace(" | null`", "`").replace("Object missing required field", "The request needs")
    what = what.replace("Object contains unknown field", "There is no field")
    for name, words in _TYPES.items():
        what = what.replace(name, words)
    return f"{where.replace('$.', '')}: {what}." if where else f"{what}."


def decode(data: bytes, shape: type[T]) -> T:
    if not data.strip():
        raise InvalidError("That is empty, not JSON.")
    text, encoding = decode_text(data, UNICODE)
    # Nearly any bytes pass for UTF-16, though hardly ever for text that begins as JSON does.
    if encoding == "utf_16" and not text.lstrip().startswith(("{", "[")):
        raise InvalidError(NOT_TEXT)
    data = text.encode()
    bare = _STRING.sub(b"", data)
    brackets = bare.translate(None, _NOT_BRACKETS)
    if any(depth > DEEPEST for depth in accumulate(1 if byte in b"[{" else -1 for byte in brackets)):
        if bare.translate(None, _BARE):
            raise InvalidError("That is not JSON, but a file of some other kind.")
        raise InvalidError(f"That JSON is nested too deeply: the limit is {DEEPEST} levels.")
    try:
        return msgspec.json.decode(data, type=shape)
    except msgspec.ValidationError as error:
        raise InvalidError(_in_words(str(error)[:200])) from None
    except msgspec.DecodeError as error:
        raise InvalidError(f"That is not JSON ({error}).") from None
