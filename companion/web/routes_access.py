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


def invitation_here() -> Invitation:
    return invitation(request.environ["SERVER_NAME"], int(request.environ["SERVER_PORT"]), request.host_url)


def way_in(code: str) -> dict[str, str | None]:
    if isinstance(found := invitation_here(), Fault):
        return {"code": code, "link": None, "unreachable": str(found)}
    return {"code": code, "link": join_link(found.url, code), "unreachable": None}


def access_routes(access: Access) -> Blueprint:
    routes = Blueprint("access", __name__)

    @routes.post("/login")
    def login() -> Response:
        body(dict[str, Any])
        code, seat = access.require_any_code()
        return access.remember(as_json({"seat": seat} if seat else {}), code)

    @routes.get("/code")
    def code() -> Response:
        return as_json(way_in(access.require_code()))

    @routes.get("/card.svg")
    def card() -> Response:
        code = access.require_code()
        return Response(card_svg(invitation_here(), code), mimetype="image/svg+xml")

    @routes.post("/code")
    def change() -> Response:
        wanted = body(_Code).code
        code = fresh_code() if wanted is None else chosen(wanted)
        access.change(code)
        return access.remember(as_json({"code": code}), code)

    return routes
