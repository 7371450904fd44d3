"""Files of the wrong kind, where JSON is expected."""

import gzip
import random
from pathlib import Path

import pytest

from companion.parsing.errors import InvalidError
from companion.parsing.json_input import decode

PHOTO = (Path(__file__).parents[1] / "docs/images/phones.jpg").read_bytes()[:20_000]


@pytest.mark.parametrize(
    "data",
    [
        PHOTO,
        PHOTO[:-1],
        gzip.compress(PHOTO, mtime=0),
        b"[" * 40 + random.Random(1).randbytes(300).translate(bytes(range(128)) * 2),
        b"\xff\xfe" + b"[N" * 40,
        b"{\\rtf1" + b"{\\b " * 40,
    ],
    ids=["photo", "photo of odd length", "archive", "noise", "noise that is UTF-16", "rich text"],
)
def test_another_kind_of_file_is_called_that_and_not_too_deep(data):
    with pytest.raises(InvalidError, match=r"not JSON(\. It may be a photo|, but a file of some other kind)"):
        decode(data, dict)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_json_that_really_is_too_deep_is_called_that(encoding):
    with pytest.raises(InvalidError, match="nested too deeply"):
        decode(('{"a": [true, -1.5e3, ' * 9).encode(encoding), dict)
