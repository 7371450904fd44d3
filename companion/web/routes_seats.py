"""Changing a seat in mid-game, its own link, and the other ways for a game to end."""

from flask import Blueprint, Response, request
from werkzeug.exceptions import NotFound

from companion.games.changes import seat_change
from companion.games.entries import LastRoundCalled, PlayedForPlaces
from companion.games.match import under_way
from companion.games.players import labels
from companion.rules import IllegalError, InvalidError
from companion.rules.notation import parse_colour
from companion.runtime.daemon import Daemon
from companion.store.settings import SettingsFile
from companion.table.events import MakeChange
from companion.table.views.whereabouts import whereabouts
from companion.web.access import Access
from companion.web.bodies import as_json, body
from companion.web.card import card_svg, join_link
from companion.web.routes_access import invitation_here, way_in
from companion.web.routes_game import Seen, carried_out


class _Seat(Seen, forbid_unknown_fields=True):
    colour: str
    name: str | None = None
    player: str | None = None
    helped: bool | None = None


def seat_routes(daemon: Daemon, access: Access, settings: SettingsFile) -> Blueprint:
    routes = Blueprint("seats", __name__)

    def seat(name: str) -> str:
        try:
            return parse_colour(name, daemon.table.visible.board)
        except InvalidError as error:
            raise NotFound(str(error)) from None

    @routes.post("/seat")
    def change() -> Response:
        asked = body(_Seat)
        if (asked.name, asked.player, asked.helped) == (None, None, None):
            raise InvalidError("Say what is to change: the seat's 'name', its 'player', or whether it is 'helped'.")
        wanted = seat_change(daemon.table.visible.board, asked.colour, asked.name, asked.player, asked.helped)
        response = carried_out(daemon, MakeChange(wanted, seq=asked.seq))
        settings.save()
        return response

    @routes.post("/last-round")
    def last_round() -> Response:
        return carried_out(daemon, MakeChange(LastRoundCalled(), seq=body(Seen).seq))

    @routes.post("/play-on")
    def play_on() -> Response:
        return carried_out(daemon, MakeChange(PlayedForPlaces(), seq=body(Seen).seq))

    @routes.get("/seats/<colour>/link")
    def link(colour: str) -> Response:
        found = way_in(code := access.seat_code(access.require_code(), seat(colour)))
        # Where no phone can come, another browser on this computer still can.
        return as_json(found | {"link": found["link"] or join_link(request.host_url, code)})

    @routes.get("/seats/<colour>/card.svg")
    def card(colour: str) -> Response:
        code = access.seat_code(access.require_code(), colour := seat(colour))
        player = labels(daemon.table.visible.setup).get(colour, colour.capitalize())
        return Response(card_svg(invitation_here(), code, player), mimetype="image/svg+xml")

    @routes.get("/seats/<colour>/marbles")
    def marbles(colour: str) -> Response:
        table, colour = daemon.table.visible, seat(colour)
        position = under_way(table.match).game.position
        if colour not in position.colours:
            raise IllegalError(table.say.sentence(f"{table.say.who(colour)} is not in this game"))
        return as_json({"speech": whereabouts(table.say, position, colour)})

    return routes
