"""Joining with the table code, passing it on and changing it."""

from typing import Any

import msgspec
from flask import Blueprint, Response, request

from companion.store.code import chosen, fresh_code
from companion.web.access import Access
from companion.web.addresses import numeric_address
from companion.web.bodies import as_json, body
from companion.web.card import card_svg, join_link


class _Code(msgspec.Struct, forbid_unknown_fields=True):
    code: str | None = None


def access_routes(access: Access) -> Blueprint:
    routes = Blueprint("access", __name__)

    @routes.post("/login")
    def login() -> Response:
        body(dict[str, Any])
        return access.remember(as_json({}))

    @routes.get("/code")
    def code() -> Response:
        access.require_code()
        return as_json({"code": access.code, "link": join_link(request.host_url, access.code)})

    @routes.get("/card.svg")
    def card() -> Response:
        access.require_code()
        numeric = numeric_address(request.host_url)
        return Response(card_svg(request.host_url, access.code, numeric), mimetype="image/svg+xml")

    @routes.post("/code")
    def change() -> Response:
        wanted = body(_Code).code
        access.change(fresh_code() if wanted is None else chosen(wanted))
        return access.remember(as_json({"code": access.code}))

    return routes
