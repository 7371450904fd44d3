"""A real `wahoo run --sim` process, reached as a script or a phone would reach it."""

import http.client
import itertools
import json
import math
import os
import re
import subprocess
import sys
import time

from companion.rules import BOARDS
from companion.rules.position import landing
from companion.table.views.glow import COLOURS, WHITE

WAHOO = [sys.executable, "-m", "companion"]
CODE = "Marble-7"
_numbers = itertools.count()


def until(check, what="it", patience=20):
    """The first true result of `check`. The patience is for a busy machine, and is no test of speed."""
    deadline = time.monotonic() + patience
    while not (result := check()):
        assert time.monotonic() < deadline, f"{what() if callable(what) else what} did not come about"
        time.sleep(0.02)
    return result


def environment(home):
    return os.environ | {"XDG_CONFIG_HOME": str(home / "config"), "XDG_STATE_HOME": str(home / "state")}


def wahoo(home, *arguments, **options):
    command = [*WAHOO, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, env=environment(home), timeout=60, **options)


class Client:
    """Of the table on this computer's `port`."""

    def __init__(self, port, code):
        self.port, self.code = port, code

    def open(self, method, path, body=None, headers=()):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=20)
        connection.request(method, path, body, {"Connection": "close", **dict(headers)})
        return connection.getresponse()

    def get(self, path):
        with self.open("GET", path) as response:
            assert response.status == 200
            return json.load(response)

    def attempt(self, path, body=None, **headers):
        """The status and answer of a POST. A header given as None is left out."""
        headers = {"Authorization": f"Bearer {self.code}", "Content-Type": "application/json"} | headers
        data = body if isinstance(body, bytes) else json.dumps(body or {})
        with self.open("POST", path, data, {k: v for k, v in headers.items() if v is not None}) as response:
            return response.status, json.load(response)

    def post(self, path, body=None):
        status, answer = self.attempt(path, body)
        assert status == 200, answer
        return answer

    def command(self, name, /, **more):
        return self.post(f"/api/{name}", {"seq": self.state["seq"], **more})

    @property
    def state(self):
        return self.get("/api/state")

    def wait_for(self, **wanted):
        def matching():
            state = self.state
            return all(state[key] == value for key, value in wanted.items()) and state

        return until(matching, lambda: f"{wanted} in {self.state}")

    def button(self, name, down):
        self.post("/sim/button", {"name": name, "down": down})

    def tap(self, name):
        self.button(name, True)
        time.sleep(0.04)
        self.button(name, False)

    def press(self, hole):
        for active in (True, False):
            self.post("/sim/holes", {hole: active})
            time.sleep(0.04)

    @property
    def leds(self):
        return self.get("/sim/leds")

    def wait_for_leds(self, check):
        return until(lambda: check(leds := self.leds) and leds, lambda: f"other lights than {lit(self.leds)}")


class Daemon(Client):
    def __init__(self, home, *flags, command=WAHOO, sim=True, code=CODE, port=0, cwd=None, may_crash=False):
        super().__init__(port, code)
        self.folder, self.may_crash = home / "games", may_crash
        self._log = home / f"daemon-{next(_numbers)}.log"
        flags = ["--state-dir", self.folder, "--port", port, *(["--table-code", code] if code else []), *flags]
        with self._log.open("wb") as log:
            self.process = subprocess.Popen(
                [*map(str, command), "run", *(["--sim"] if sim else ["--host", "127.0.0.1"]), *map(str, flags)],
                stdout=log,
                stderr=log,
                env=environment(home),
                cwd=cwd,
            )

    @property
    def output(self):
        return self._log.read_text()

    def ready(self):
        def address():
            assert self.process.poll() is None, self.output
            return re.search(r"Status page: +http://127.0.0.1:(\d+)", self.output)

        self.port = int(until(address)[1])
        self.url = f"http://127.0.0.1:{self.port}"
        return self

    def stop(self):
        self.process.terminate()
        return self.process.wait(20)

    def kill(self):
        self.process.kill()
        self.process.wait()


class Marbles:
    """Pawns on a daemon's presence sensors."""

    def __init__(self, table, position, board=BOARDS[48]):
        self.table, self.filled, self.physical = table, set(), board.physical
        sides = (side.split(":") for side in position.split())
        for colour, holes in sides:
            self.filled |= {self.physical(colour, h)[n if h == "B" else 0] for n, h in enumerate(holes.split(","))}
        self.sense()

    def sense(self):
        self.table.post("/sim/holes", {hole: hole in self.filled for hole in self.table.leds["holes"]})
        time.sleep(0.04)

    def move(self, move):
        self.filled -= {max(self.filled.intersection(self.physical(move.colour, move.origin))), landing(move)}
        self.sense()
        self.filled.add(landing(move))
        if move.captures:
            self.filled.add(min(set(self.physical(move.captures, "B")) - self.filled))
        self.sense()


def lit(leds):
    return {hole for hole, colour in leds["holes"].items() if any(colour)}


def pips(leds):
    return sum(any(pip) for pip in leds["die"])


def hue(rgb):
    """The seat whose light is nearest, however dim, or None for dark. Plain "white" is the signal for a mistake."""
    if not max(rgb):
        return None
    lights = COLOURS | {"white": WHITE, "white seat": COLOURS["white"]}
    return min(lights, key=lambda name: math.dist(lights[name], [255 * level / max(rgb) for level in rgb]))
