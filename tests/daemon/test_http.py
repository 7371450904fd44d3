import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from companion.web.streams import MOST_STREAMS
from tests.support.process import CODE, Daemon, until, wahoo

TWO = {"position": "red:B,B,T7,T9 blue:B,B,B,T12", "turn": "red"}
POSTS = [f"/api/{name}" for name in ("game", "roll", "move", "undo", "position", "reveal", "settings", "power-off")]
POSTS += ["/api/games", "/api/code", "/api/login", "/sim/button", "/sim/holes", "/sim/cables"]


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    """One daemon for the requests that must change nothing."""
    table = Daemon(tmp_path_factory.mktemp("shared")).ready()
    yield table
    assert table.state["seq"] == 0
    table.kill()
    assert "Traceback" not in table.output


def next_snapshot(stream):
    while not (line := stream.readline()).startswith(b'data: {"seq"'):
        assert line
    return json.loads(line.removeprefix(b"data: "))


def test_the_idle_snapshot(shared):
    wanted = {"seq": 0, "phase": "idle", "position": None, "turn": None, "winners": [], "roll": None, "moves": []}
    wanted |= {"problem": None, "health": {"lights": "ok", "sensors": "ok", "storage": "ok"}}
    assert shared.state.items() >= wanted.items()


def test_a_turn_by_phone(start):
    table = start("--dice", "3")
    seq = table.post("/api/game", TWO)["seq"]
    rolled = table.post("/api/roll", {"seq": seq})
    assert rolled["moves"] == [{"colour": "red", "from": "T9", "to": "T12", "captures": "blue"}]
    blocked = table.attempt("/api/move", {"seq": seq + 1, "from": "T7", "to": "T10"})
    assert blocked == (409, {"error": "Red's own front marble is in the way."})
    moved = table.post("/api/move", {"seq": seq + 1, "from": "t9", "to": " T12"})
    assert (moved["position"], moved["turn"], moved) == ("red:B,B,T7,T12 blue:B,B,B,B", "blue", table.state)
    undone = table.command("undo")
    assert (undone["seq"], undone["position"], undone["moves"]) == (seq + 3, TWO["position"], rolled["moves"])


def test_two_dice_are_entered_and_corrected_as_pairs_in_a_short_game(start):
    table = start()
    table.post("/api/game", {"rules": "two-dice", "own_die": True, "marbles": 2, "turn": "red"})
    table.command("position", position="red:T7,T20 yellow:B,B blue:B,B green:B,B", turn="red")
    for face in (3, [3], [3, 7], [1, 2, 3], [[1, 2], 3], "35"):
        assert table.attempt("/api/roll", {"seq": table.state["seq"], "face": face})[0] == 400
    assert table.command("roll", face=[3, 5])["roll"] == [3, 5]
    assert table.command("move", **{"from": "T7", "to": "T10"})["left"] == [5]
    corrected = table.command("roll", face=[2, 4], correct=True)
    assert (corrected["entered_rolls"], corrected["left"]) == ([{"colour": "red", "face": [2, 4]}], [])


def test_of_many_taps_with_one_seq_exactly_one_counts(start):
    table = start()
    seq = table.post("/api/game")["seq"]
    with ThreadPoolExecutor(8) as pool:
        statuses = [status for status, _ in pool.map(lambda _: table.attempt("/api/roll", {"seq": seq}), range(8))]
    assert (sorted(statuses), table.state["seq"]) == ([200] + [409] * 7, seq + 1)


@pytest.mark.parametrize("path", POSTS)
def test_every_post_needs_the_code_our_origin_and_our_name(shared, path):
    assert shared.attempt(path, Authorization=None)[0] == 401
    assert shared.attempt(path, Authorization=None, Cookie="wahoo=guess")[0] == 401
    for origin in ("http://elsewhere.example", "null", "http://127.0.0.1:1"):
        assert shared.attempt(path, Origin=origin)[0] == 403
    for host in ("elsewhere.example", "wahoo.local.elsewhere.example", "[oops"):
        assert shared.attempt(path, Host=host)[0] == 403
    before = shared.state
    shared.open("GET", f"{path}?seq=0", headers={"Authorization": f"Bearer {CODE}"}).read()
    assert shared.state == before


@pytest.mark.parametrize("path", ["/api/code", "/api/card.svg"])
def test_the_code_is_shown_only_to_those_who_have_it(shared, path):
    bearer = {"Authorization": f"Bearer {CODE}"}
    asked = ({}, bearer | {"Host": "elsewhere.example"}, bearer)
    assert [shared.open("GET", path, headers=headers).status for headers in asked] == [401, 403, 200]


def test_wrong_guesses_are_limited_by_cookie_and_by_page_as_well(start):
    table = start()
    for number in range(10):
        table.open("GET", "/", headers={"Cookie": f"wahoo=guess{number}"}).read()
    response = table.open("POST", "/api/login", "{}", {"Authorization": f"Bearer {CODE}"})
    assert (response.status, int(response.headers["Retry-After"]) > 0) == (429, True)
    assert table.state["phase"] == "idle"


@pytest.mark.parametrize("host", ["wahoo.local", "WAHOO.local.:80", "localhost:8080", "[::1]:80", "127.0.0.2"])
def test_the_tables_names_and_addresses_are_let_in(shared, host):
    assert shared.attempt("/api/login", Host=host, Origin=f"http://{host}")[0] == 200


def test_the_code_in_any_letter_case_earns_a_cookie_that_does_not_hold_it(shared):
    assert shared.attempt("/api/login", Authorization="Bearer wrong") == (401, {"error": "That is not the table code."})
    cookie = shared.open("POST", "/api/login", "{}", {"Authorization": f"bearer {CODE.lower()}"}).headers["Set-Cookie"]
    assert "HttpOnly" in cookie
    assert "marble" not in (cookie + shared.output).lower()
    assert shared.attempt("/api/login", Authorization=None, Cookie=cookie.split(";")[0])[0] == 200
    assert shared.open("GET", "/sim").headers["Set-Cookie"] is None


def test_the_stored_code_lasts_and_only_the_virtual_tables_own_page_goes_without(start):
    table = start(code=None)
    code = (table.folder / "table-code").read_text().strip()
    assert code not in table.output
    assert table.open("GET", "/sim").headers["Set-Cookie"]
    assert table.open("GET", "/").headers["Set-Cookie"] is None
    assert table.open("GET", "/sim", headers={"Host": "elsewhere.example"}).headers["Set-Cookie"] is None
    table.stop()
    (table.folder / "table-code").write_text(f"{code}\r\n", encoding="utf-16")
    assert start(code=None).attempt("/api/game", Authorization=f"Bearer {code}")[0] == 200


def test_qr_says_so_when_its_folder_had_no_code(tmp_path):
    first, second = (wahoo(tmp_path, "qr", "--state-dir", tmp_path / "typo") for _ in range(2))
    assert ("had no table code" in first.stderr, second.stderr, second.stdout) == (True, "", first.stdout)


@pytest.mark.parametrize(
    ("path", "body", "status", "cause"),
    [
        ("/api/roll", b"{", 400, "not JSON"),
        ("/api/roll", {}, 400, "`seq`"),
        ("/api/roll", {"seq": "0"}, 400, "`seq`"),
        ("/api/roll", {"seq": None}, 400, "`seq`"),
        ("/api/roll", {"seq": 5}, 409, "moved on"),
        ("/api/roll", {"seq": 0}, 409, "No game"),
        ("/api/undo", {"seq": 0}, 409, "No game"),
        ("/api/move", {"seq": 0, "from": "T99", "to": "C"}, 400, "no hole 'T99'"),
        ("/api/game", b"[]", 400, "Expected an object"),
        ("/api/game", b'{"house":' * 1500, 400, "nested too deeply"),
        ("/api/game", {"colors": []}, 400, "Write 'colours'"),
        ("/api/game", {"colours": ["red"]}, 400, "at least two"),
        ("/api/game", {"colours": ["red", "pink"]}, 400, "not a colour"),
        ("/api/game", {"colours": ["red", "blue"], "teams": True}, 400, "Partners need"),
        ("/api/game", {"colours": ["yellow", "green"], **TWO}, 400, "says otherwise"),
        ("/api/game", {"position": "red:H1,H2,H3,H4 blue:B,B,B,B"}, 400, "already won"),
        ("/api/game", {"house": {"bonus_rolls": [9]}}, 400, "bonus_rolls"),
        ("/api/game", {"house": {"entry_rolls": []}}, 400, "Leaving base: It needs"),
        ("/api/settings", {"coach": {"pink": True}}, 400, "not a colour"),
        ("/api/games/7/resume", {"seq": 0}, 404, "no such game"),
        ("/api/games/current/removed", {"removed": True}, 404, "no such game"),
        ("/api/game", b" " * 100_000, 413, "at most"),
        ("/api/game", {"names": {"red": "x" * 25}}, 400, "longer than 24"),
        ("/api/game", {"names": {"red": "a\u202eb"}}, 400, "control character"),
        ("/api/game", b'{"names": {"red": "\\ud800"}}', 400, "not JSON"),
        ("/api/settings", {"brightness": 0}, 400, "`brightness`"),
        ("/api/code", {"code": "abc"}, 400, "at least 6"),
        ("/api/code", {}, 409, "--table-code"),
        ("/sim/holes", {"T48": True}, 400, "not a physical hole"),
        ("/sim/button", {"name": "bell", "down": True}, 400, "die or undo"),
        ("/sim/cables", {"light": False}, 400, "Did you mean 'lights'?"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_bad_request_gets_its_status_and_its_cause(shared, path, body, status, cause):
    answer = shared.attempt(path, body)
    assert answer[0] == status
    assert cause in answer[1]["error"]


def test_a_huge_body_is_refused_before_it_is_sent(shared):
    status, answer = shared.attempt("/api/game", b"", **{"Content-Length": str(10**9)})
    assert (status, list(answer)) == (413, ["error"])


def test_streams_up_to_the_cap_all_follow_the_game_and_the_next_is_asked_to_retry(start):
    table = start()
    streams = [table.open("GET", "/api/events") for _ in range(MOST_STREAMS)]
    assert len(streams) >= 100
    assert {next_snapshot(stream)["seq"] for stream in streams} == {0}
    extra = table.open("GET", "/api/events")
    assert (extra.status, extra.read()) == (200, b"retry: 5000\n\n")
    state = table.post("/api/game")
    assert all(next_snapshot(stream) == state for stream in streams)
    streams.pop().close()
    until(lambda: table.open("GET", "/api/events").readline().startswith(b"data:"))
    assert table.stop() == 0
