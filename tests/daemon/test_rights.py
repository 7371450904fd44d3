"""Every route against every right."""

import json
import re

import pytest

from companion.config.values import Config
from companion.runtime.daemon import Daemon as Loop
from companion.sim.routes import virtual_table
from companion.store.history import History
from companion.web.access import Access
from companion.web.app import create_app
from tests.support.process import CODE
from tests.support.rig import Rig

GAME = {"position": "red:B,B,T7,T20 yellow:B,B,B,B blue:B,B,B,T30", "turn": "red", "names": {"red": "Ida"}}
RIGHTS = ("no code", "wrong code", "ended seat", "other seat", "own seat", "table code")
# What each of those gets. "yes" is any answer that is not a refusal of the right.
ANYONE = ("yes",) * 6
ANY_SEAT = (401, 401, 401, "yes", "yes", "yes")
OWN_SEAT = (401, 401, 401, 403, "yes", "yes")
TABLE = (401, 401, 401, 403, 403, "yes")

MOVE = {"from": "T7", "to": "T10"}
ROUTES = [
    *(
        ("GET", path, None, ANYONE)
        for path in (
            *("/", "/static/api.js", "/api/state", "/api/events", "/api/rules", "/api/why?from=T7", "/api/choices"),
            *("/api/board", "/api/board/picture", "/api/board/choices", "/api/seats/red/marbles", "/api/players"),
            *("/api/games", "/api/games/1", "/api/games/1/replay", "/api/games/1/recap", "/api/games/1/chances"),
            *("/api/games/1/chances/events", "/sim", "/sim/static/table.js", "/sim/leds", "/sim/events"),
        )
    ),
    *(("GET", f"/api/{path}", None, TABLE) for path in ("code", "card.svg", "seats/red/link", "seats/red/card.svg")),
    ("POST", "/api/login", {}, ANY_SEAT),
    ("POST", "/api/roll", {}, OWN_SEAT),
    ("POST", "/api/roll", {"correct": True, "face": 3}, TABLE),
    ("POST", "/api/move", MOVE, OWN_SEAT),
    ("POST", "/api/move", MOVE | {"allow": True}, TABLE),
    ("POST", "/api/settings", {"coach": {"red": True}}, OWN_SEAT),
    ("POST", "/api/settings", {"coach": {"red": True, "blue": True}}, TABLE),
    ("POST", "/api/settings", {"coach": ["yellow"]}, TABLE),
    *(
        ("POST", "/api/settings", {"coach": {"red": True}} | more, TABLE)
        for more in ({"brightness": 5}, {"sound": False}, {"ignored": []}, {"pace": "normal"}, {"teach": True})
    ),
    *(
        ("POST", path, {}, TABLE)
        for path in (
            *("/api/game", "/api/undo", "/api/position", "/api/reveal", "/api/seat", "/api/last-round", "/api/play-on"),
            *("/api/board", "/api/code", "/api/games", "/api/games/1/resume", "/api/games/1/removed"),
            *("/api/players/merge", "/api/players/part", "/sim/button", "/sim/holes", "/sim/wood", "/sim/cables"),
            "/api/power-off",
        )
    ),
]


def ask(table, method, path, body, headers):
    with table.open(method, path, None if body is None else json.dumps(body), headers) as response:
        return response.status


def bearer(code):
    return {"Authorization": f"Bearer {code}"}


def seat(table, colour):
    with table.open("GET", f"/api/seats/{colour}/link", None, bearer(table.code)) as response:
        return json.load(response)


def works(table, code):
    return ask(table, "POST", "/api/login", {}, bearer(code)) == 200


def cookie(table, code):
    with table.open("POST", "/api/login", None, bearer(code)) as response:
        return {"Cookie": response.headers["Set-Cookie"].partition(";")[0]}


def test_the_table_of_rights_has_every_route(tmp_path):
    loop, access = Loop(Rig("none").table, int), Access(CODE, (), None, dict)
    app = create_app(loop, access, None, History(tmp_path / "journal.db"))
    app.register_blueprint(virtual_table(None, loop, access, Config(sensors="none"), False))
    routes = app.url_map.bind("")
    covered = {routes.match(path.partition("?")[0], method)[0] for method, path, _, _ in ROUTES}
    assert covered == {rule.endpoint for rule in app.url_map.iter_rules()}


@pytest.mark.parametrize("sent_as", [bearer, cookie])
def test_each_right_gets_just_its_own_routes(start, sent_as):
    table = start("--dice", ",".join("3" * 9))
    sent = bearer if sent_as is bearer else lambda code: cookie(table, code)
    table.post("/api/game", GAME | {"names": {"red": "Bo"}})
    ended = sent(seat(table, "red")["code"])
    table.post("/api/game", GAME)
    wrong = {name: re.sub(".$", "x", value) for name, value in sent(CODE).items()}
    shown = [{}, wrong, ended, *(sent(seat(table, colour)["code"]) for colour in ("blue", "red")), sent(CODE)]

    found, wanted = {}, {}
    for method, path, body, answers in ROUTES:
        for right, headers, answer in zip(RIGHTS, shown, answers, strict=True):
            if (state := table.state)["turn"] != "red" or state["names"] != GAME["names"]:
                state = table.post("/api/game", GAME)
                shown[4].update(sent(seat(table, "red")["code"]))
            is_in_play = path in ("/api/roll", "/api/move")
            status = ask(table, method, path, body | {"seq": state["seq"]} if is_in_play else body, headers)
            found[method, path, str(body), right] = status if status in (401, 403, 429) else "yes"
            wanted[method, path, str(body), right] = answer
            if answer != "yes":
                assert table.state == state
    assert found == wanted


def test_a_seat_rolls_and_moves_on_its_turn_only_and_sets_its_own_coach(start):
    table = start("--dice", "3")
    table.post("/api/game", GAME)
    table.post("/api/settings", {"coach": ["blue"]})
    before, found = table.state, seat(table, "red")
    assert (seat(table, "RED"), table.state, found["link"].endswith(f"/#code={found['code']}")) == (found, before, True)
    table.code = found["code"].lower()
    assert table.attempt("/api/roll", {"seq": before["seq"] + 1})[0] == 409
    table.command("roll")
    assert table.command("move", **MOVE)["turn"] == "yellow"
    refusal = table.attempt("/api/roll", {"seq": table.state["seq"]})
    assert refusal == (403, {"error": "This phone plays for Ida, whose turn it is not."})
    assert [table.post("/api/settings", {"coach": coach})["coach"] for coach in (["red"], [])] == [
        ["blue", "red"],
        ["blue"],
    ]


def test_a_link_outlasts_a_rematch_and_a_restart_and_ends_for_good_with_its_holder_or_the_table_code(start):
    table = start(code=None)
    table.code = (table.folder / "table-code").read_text().strip()
    table.post("/api/game", GAME)
    codes = {colour: seat(table, colour)["code"] for colour in ("red", "yellow", "blue", "green")}
    table.command("seat", colour="red", name="IDA", helped=True)
    table.post("/api/game", GAME)
    assert all(works(table, code) for code in codes.values())
    for colour, player in (("yellow", "easy"), ("blue", "gone")):
        table.command("seat", colour=colour, player=player)
        table.command("undo")
    table.command("seat", colour="red", helped=True)
    table.kill()
    again = start(code=None)
    again.code = table.code
    assert [works(again, code) for code in codes.values()] == [True, False, False, True]
    again.post("/api/code", {})
    assert not works(again, codes["red"])


BAD_CHANGES = [
    ("seat", {"colour": "red"}, 400, "what is to change"),
    ("seat", {"colour": "red", "player": "exprt"}, 400, "Did you mean 'expert'"),
    ("seat", {"colour": "red", "name": "x" * 25}, 400, "longer than 24"),
    ("seat", {"colour": "red", "helpd": True}, 400, "helpd"),
    ("seat", {"colour": "green", "name": "Sam"}, 409, "not in this game"),
    ("seat", {"colour": "red", "name": "Sam", "seq": 0}, 409, "moved on"),
    ("play-on", {}, 409, "Nobody has won yet"),
]


def test_a_change_that_cannot_be_is_refused_with_its_cause(start):
    table = start()
    before = table.post("/api/game", GAME)
    for path, body, status, cause in BAD_CHANGES:
        found, answer = table.attempt(f"/api/{path}", {"seq": before["seq"]} | body)
        assert (found, cause in answer["error"], table.state) == (status, True, before)
