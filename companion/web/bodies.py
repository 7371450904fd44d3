"""Request bodies in, responses out."""

import gzip
from functools import lru_cache
from typing import Any, TypeVar

import msgspec
from flask import Response, request
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from companion.boards.description import MiscountError
from companion.parsing.json_input import decode
from companion.rules import IllegalError
from companion.store.history import DamagedGameError
from companion.store.journal import StorageError

LARGEST_BODY = 16 * 1024

T = TypeVar("T")


def raw_body(limit: int = LARGEST_BODY) -> bytes:
    request.max_content_length = limit
    try:
        return request.get_data()
    except RequestEntityTooLarge:
        raise RequestEntityTooLarge(f"That request can have at most {limit // 1024} kB.") from None


def body(shape: type[T]) -> T:
    return decode(raw_body() or b"{}", shape)


def as_json(value: Any, status: int = 200) -> Response:
    return Response(
        value if isinstance(value, bytes) else msgspec.json.encode(value), status, mimetype="application/json"
    )


def error_response(error: Exception) -> Response:
    if isinstance(error, DamagedGameError):
        return as_json({"error": "That game is damaged. To save all that can be read, run wahoo rescue."}, 503)
    if isinstance(error, StorageError):
        return as_json({"error": f"Past games cannot be reached, as {error.fault.cause}."}, 503)
    if isinstance(error, MiscountError):
        return as_json({"error": str(error), "keys": error.keys}, 400)
    if not isinstance(error, HTTPException):
        return as_json({"error": str(error)}, 409 if isinstance(error, IllegalError) else 400)
    response = as_json({"error": error.description}, error.code or 500)
    response.headers.extend((name, value) for name, value in error.get_headers() if name != "Content-Type")
    return response


def finish(response: Response) -> Response:
    headers = response.headers
    headers["Content-Security-Policy"] = (
        "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; object-src 'none'"
    )
    headers["X-Content-Type-Options"] = "nosniff"
    headers["Referrer-Policy"] = "same-origin"
    headers.setdefault("Cache-Control", "no-store")
    is_file = response.direct_passthrough
    if is_file:
        # A page loads some thirty files, and the ETag is enough to cache them by.
        del headers["Content-Disposition"], headers["Last-Modified"]
    if response.status_code == 200 and (is_file or response.mimetype == "text/html"):
        response.vary.add("Accept-Encoding")
        if request.accept_encodings["gzip"]:
            response.direct_passthrough = False
            response.set_data(_squeezed(response.get_data()))
            headers["Content-Encoding"] = "gzip"
    return response


@lru_cache(maxsize=64)
def _squeezed(data: bytes) -> bytes:
    return gzip.compress(data, mtime=0)
