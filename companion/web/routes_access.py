"""Joining with the table code, passing it on and changing it."""

from typing import Any

import msgspec
from flask import Blueprint, Response, request

from companion.faults.fault import Fault
from companion.store.code import chosen, fresh_code
from companion.web.access import Access
from companion.web.addresses import Invitation, invitation
from companion.web.bodies import as_json, body
from companion.web.card import card_svg, join_link


class _Code(msgspec.Struct, forbid_unknown_fields=True):
    code: str | None = None


def _invitation() -> Invitation:
    return invitation(request.environ["SERVER_NAME"], int(request.environ["SERVER_PORT"]), request.host_url)


def access_routes(access: Access) -> Blueprint:
    routes = Blueprint("access", __name__)

    @routes.post("/login")
    def login() -> Response:
        body(dict[str, Any])
        return access.remember(as_json({}), access.require_code())

    @routes.get("/code")
    def code() -> Response:
        code, found = access.require_code(), _invitation()
        if isinstance(found, Fault):
            return as_json({"code": code, "link": None, "unreachable": str(found)})
        return as_json({"code": code, "link": join_link(found.url, code), "unreachable": None})

    @routes.get("/card.svg")
    def card() -> Response:
        code = access.require_code()
        return Response(card_svg(_invitation(), code), mimetype="image/svg+xml")

    @routes.post("/code")
    def change() -> Response:
        wanted = body(_Code).code
        code = fresh_code() if wanted is None else chosen(wanted)
        access.change(code)
        return access.remember(as_json({"code": code}), code)

    return routes
