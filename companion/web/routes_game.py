"""Watching and playing the game on the table."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Any

import msgspec
from flask import Blueprint, Response, request
from werkzeug.exceptions import Forbidden, ServiceUnavailable

from companion.config.values import PACES
from companion.games.match import under_way
from companion.games.setups import GameRequest, house_rules, setup_for
from companion.parsing.words import listed, one_of
from companion.rules import IllegalError, InvalidError, Referee, parse_board
from companion.rules.dice import parse_roll
from companion.rules.notation import parse_colour, parse_hole, parse_position
from companion.rules.plain import in_plain_words
from companion.rules.reasons import why_not_from
from companion.runtime.daemon import Daemon
from companion.store.settings import SettingsFile
from companion.table import events
from companion.table.inputs.commands import MOVED_ON
from companion.table.next_board import playable
from companion.table.reasons import computer_insists
from companion.table.state import Table
from companion.web.access import NOT_FOR_A_SEAT, seat_asking
from companion.web.bodies import as_json, body
from companion.web.streams import event_stream

ANSWER_WITHIN = 10.0

_Face = Annotated[int, msgspec.Meta(ge=1, le=6)]
# Not `tuple[_Face, _Face]`, which in a union with `_Face` crashes msgspec 0.23.
_Pair = Annotated[tuple[_Face, ...], msgspec.Meta(min_length=2, max_length=2)]


class Seen(msgspec.Struct):
    seq: int


class _Roll(Seen):
    face: _Face | _Pair | None = None
    correct: bool = False
    back: Annotated[int, msgspec.Meta(ge=0)] = 0


class _Undo(Seen):
    sure: bool = False


class _Move(Seen, rename={"origin": "from", "target": "to"}):
    origin: str
    target: str
    colour: str | None = None
    allow: bool = False


class _Position(Seen):
    position: str
    turn: str
    keep_roll: bool = True


class _Settings(msgspec.Struct, forbid_unknown_fields=True):
    brightness: Annotated[int, msgspec.Meta(ge=1, le=100)] | None = None
    sound: bool | None = None
    ignored: list[str] | dict[str, bool] | None = None
    coach: list[str] | dict[str, bool] | None = None
    pace: str | None = None
    teach: bool = False


def _read(
    items: list[str] | dict[str, bool] | None, parse: Callable[[str], str]
) -> frozenset[str] | dict[str, bool] | None:
    if isinstance(items, dict):
        return {parse(item): wanted for item, wanted in items.items()}
    return None if items is None else frozenset(map(parse, items))


def carried_out(daemon: Daemon, command: events.Command) -> Response:
    try:
        return as_json(daemon.ask(command).result(ANSWER_WITHIN))
    except TimeoutError:
        raise ServiceUnavailable("The table is not answering.") from None


def _keep_to_own_turn(table: Table, seq: int, goes_beyond: bool) -> None:
    """For a seat's code. A command is carried out only at its `seq`, so the turn cannot change after this."""
    if (seat := seat_asking()) is None:
        return
    if goes_beyond:
        raise Forbidden(NOT_FOR_A_SEAT)
    if not table.game or table.game.turn != seat:
        raise Forbidden(table.say.sentence(f"this phone plays for {table.say.who(seat)}, whose turn it is not"))
    if seq != table.seq:
        raise IllegalError(MOVED_ON)


def _keep_to_own_coach(table: Table, asked: events.Adjust) -> events.Adjust:
    """For a seat's code. A list counts only for that seat, and may name no other that lacks the coach."""
    if (seat := seat_asking()) is None:
        return asked
    coach = asked.coach
    if isinstance(coach, frozenset) and coach - {seat} <= table.settings.coach:
        coach = {seat: seat in coach}
    if not (isinstance(coach, dict) and coach.keys() == {seat} and asked == events.Adjust(coach=asked.coach)):
        raise Forbidden(NOT_FOR_A_SEAT)
    return events.Adjust(coach=coach)


def game_routes(daemon: Daemon, settings: SettingsFile) -> Blueprint:
    routes = Blueprint("game", __name__)

    answer = partial(carried_out, daemon)

    def physical_hole(name: str) -> str:
        return one_of(name, daemon.table.board.holes, "a physical hole")

    @routes.get("/state")
    def state() -> Response:
        return as_json(daemon.snapshots.value)

    @routes.get("/events")
    def stream() -> Response:
        return event_stream(daemon.snapshots, bytes)

    @routes.get("/rules")
    def rules() -> Response:
        table = daemon.table.visible
        setup, house = table.setup, house_rules(table.setup)
        said = in_plain_words(Referee(setup.board, setup.options, setup.teams), setup.marbles or setup.board.marbles)
        lines = [{"text": text, "house": key in house} for key, text in said]
        if helped := listed(map(table.say.who, setup.helped), "and"):
            lines.append({"text": f"Any roll brings a marble out for {helped}.", "house": True})
        return as_json({"rules": setup.rules, "lines": lines})

    @routes.get("/why")
    def why() -> Response:
        origin, target = physical_hole(request.args.get("from", "")), request.args.get("to")
        table = daemon.table.visible
        reason = why_not_from(under_way(table.match).game, origin, physical_hole(target) if target else None, table.say)
        reason = reason or computer_insists(table)
        return as_json({"reason": table.say.sentence(reason) if reason else None})

    @routes.post("/game")
    def new_game() -> Response:
        for key in body(dict[str, Any]):
            if key != (known := one_of(key, GameRequest.__struct_fields__, "part of a new game")):
                raise InvalidError(f"Write {known!r}, not {key!r}.")
        asked, table = body(GameRequest), daemon.table
        defaults = table.next_defaults
        board = defaults.board if asked.board is None else playable(table, parse_board(asked.board))
        response = answer(events.NewGame(setup_for(asked, defaults).on(board), seq=asked.seq))
        settings.save()
        return response

    @routes.post("/roll")
    def roll() -> Response:
        asked = body(_Roll)
        _keep_to_own_turn(daemon.table, asked.seq, goes_beyond=asked.correct)
        face = parse_roll(asked.face, 2) if isinstance(asked.face, tuple) else asked.face
        if not asked.correct:
            return answer(events.Roll(face, seq=asked.seq))
        if face is None:
            raise InvalidError("To correct a roll, give the right 'face'.")
        return answer(events.Retype(face, asked.back, seq=asked.seq))

    @routes.post("/move")
    def move() -> Response:
        asked, board = body(_Move), daemon.table.visible.board
        _keep_to_own_turn(daemon.table, asked.seq, goes_beyond=asked.allow)
        origin, target = parse_hole(asked.origin, board), parse_hole(asked.target, board)
        colour = None if asked.colour is None else parse_colour(asked.colour, board)
        return answer(events.MakeMove(origin, target, colour, asked.allow, seq=asked.seq))

    @routes.post("/undo")
    def undo() -> Response:
        asked = body(_Undo)
        return answer(events.Undo(asked.sure, seq=asked.seq))

    @routes.post("/position")
    def correct() -> Response:
        asked, table = body(_Position), daemon.table.visible
        position = parse_position(asked.position, table.board, table.setup.marbles)
        turn = parse_colour(asked.turn, table.board)
        return answer(events.Correct(str(position), turn, asked.keep_roll, seq=asked.seq))

    @routes.post("/reveal")
    def reveal() -> Response:
        body(dict[str, Any])
        return answer(events.Reveal())

    @routes.post("/power-off")
    def power_off() -> Response:
        body(dict[str, Any])
        return answer(events.SwitchOff())

    @routes.post("/settings")
    def adjust() -> Response:
        asked, board = body(_Settings), daemon.table.visible.board
        ignored, coach = _read(asked.ignored, physical_hole), _read(asked.coach, partial(parse_colour, board=board))
        pace = None if asked.pace is None else one_of(asked.pace, PACES, "a pace")
        wanted = events.Adjust(asked.brightness, asked.sound, ignored, coach, pace, asked.teach)
        response = answer(_keep_to_own_coach(daemon.table, wanted))
        settings.save()
        return response

    return routes
