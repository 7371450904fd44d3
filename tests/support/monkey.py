"""Seeded play, sensible and senseless by turns, with phones, faults and restarts. It goes by the snapshot alone."""

import random

from msgspec import structs

from companion.config.values import Config, Settings
from companion.faults import lights, sensors, storage
from companion.games.entries import LastRoundCalled, PlayedForPlaces, Reseated
from companion.games.setups import GameRequest, setup_for
from companion.rules import BOARDS, parse_board
from companion.runtime import startup, thinker
from companion.store.journal import Stored
from companion.table import events
from companion.table.step import advance, wake_at
from companion.table.views.lights import frame
from companion.table.views.prompting import prompt_for
from companion.table.views.snapshot import snapshot
from tests.rules import drawn

FAULTS = {"lights": lights.ABSENT, "sensors": sensors.BROKEN, "storage": storage.not_saving(storage.FULL)}
# Crowded, so that captures, shared landing holes and wins come soon.
POSITIONS = (
    None,
    "red:B,T1,T4,T7 blue:B,T5,T8,T10",
    "red:B,C,T4,T16 blue:T6,T17,T28,T41",
    "red:B,T3,T4,T40 yellow:B,T5,T16,C blue:B,T7,T18,T28 green:B,T9,T20,T42",
    "red:B,B,T4,T28 blue:B,T16,T5,C",
    "red:B,B,B,T4 blue:B,B,C,T5",
    "red:T4,T16,T28,C blue:B,T5,T17,T40",
    "red:B,B,T3,T4 blue:B,B,B,T30",
    "red:H2,H3,H4,T44 blue:H2,H3,H4,T20",
    "red:H2,H3,H4,T46 yellow:H2,H3,H4,T10 blue:H2,H3,H4,T22 green:H2,H3,H4,T33",
    "red:H1,H2,H3,H4 yellow:B,T2,T14,T30 blue:H2,H3,H4,T21 green:B,B,T18,T19",
)


class Monkey:
    def __init__(self, kind, seed, check):
        """`check` is given every snapshot."""
        self.kind, self.rng, self.check = kind, random.Random(f"{kind} {seed}"), check
        self.config, self.rows = self.a_config(), []
        self.table = startup.resume(self.config, Stored(), Settings(), 0.0)
        self.now, self.active, self.state, self.open_moves = 100.0, set(), None, []
        self.questions, self.unsaved, self.slow_card, self.slow_computer = [], None, False, False
        self.connected = kind != "none"
        self.send("Tick")
        self.sense()

    def a_config(self):
        return Config(BOARDS[self.rng.choice((48, 48, 56))], self.kind)

    @property
    def board(self):
        return self.table.visible.board

    def wood(self, colour, hole):
        return self.board.physical(colour, hole)

    def send(self, name, /, **fields):
        self.take(getattr(events, name)(**{k: frozenset(v) if isinstance(v, list) else v for k, v in fields.items()}))

    def take(self, event):
        self.table, effects = advance(self.table, event, self.now, lambda: self.rng.randint(1, 6))
        prompt = prompt_for(self.table)
        was, self.state = self.state, snapshot(self.table, prompt)
        if was and was["board_id"] != self.state["board_id"]:
            self.open_moves = []
        self.check(self.state, shown := frame(prompt, self.now))
        assert shown.holes.keys() <= set(self.board.holes)
        rows = [effect.row for effect in effects if isinstance(effect, events.Save)]
        if not isinstance(event, events.Command) and not self.state["own_die"]:
            assert not any(getattr(row.entry, "exception", False) for row in rows)
        self.rows += rows
        self.questions += [effect for effect in effects if isinstance(effect, events.Think)]
        if rows:
            self.unsaved = self.table.seq
        if self.questions and not self.slow_computer:
            self.take(thinker.answer(self.questions.pop(0)))
        if self.unsaved and not self.slow_card:
            seq, self.unsaved = self.unsaved, None
            self.send("Saved", seq=seq)

    def report(self, part, broken):
        self.take(events.Report(part, FAULTS[part] if broken else "ok"))

    def wait(self, least, most):
        end = self.now + least * (most / least) ** self.rng.random()
        while (due := wake_at(self.table)) <= end:
            self.now = max(self.now, due)
            self.send("Tick")
        self.now = end

    def sense(self, on=(), off=()):
        self.active = self.active - set(off) | set(on)
        if self.connected:
            self.send("Sensed", active=sorted(self.active))

    def press(self, *holes):
        self.sense(on=holes)
        self.wait(0.04, 0.3)
        self.sense(off=holes)

    def tap(self, name, least=0.05, most=0.3):
        self.send("Button", name=name, down=True)
        self.wait(least, most)
        self.send("Button", name=name, down=False)

    def a_move(self):
        """One that is open, or else one just made."""
        state = self.state
        moves = [move | {"route": route} for move, route in zip(state["moves"], state["routes"], strict=True)]
        if moves or not state["last_move"]:
            self.open_moves = moves or self.open_moves
        return self.rng.choice(self.open_moves) if self.open_moves else state["last_move"]

    def a_hole(self):
        move, rng = self.a_move(), self.rng
        if move is None or rng.random() < 0.2:
            return rng.choice([rng.choice(self.board.track), "C", rng.choice(self.board.holes[self.board.size :])])
        if move["captures"] and rng.random() < 0.2:
            return rng.choice(self.wood(move["captures"], "B"))
        return rng.choice(self.wood(move["colour"], rng.choice([move["from"], move["to"], rng.choice(move["route"])])))

    def a_roll(self):
        faces = tuple(self.rng.randint(1, 6) for _ in range(self.state["dice"]))
        return faces if faces[1:] else faces[0]

    def a_position(self):
        return self.rng.choice(POSITIONS[1:]), "red"

    def an_exception(self):
        rng, sides = self.rng, self.state["marbles"] or {"red": ["B"]}
        colour = rng.choice([*sides, self.state["roller"] or next(iter(sides))])
        targets = rng.choice([list(self.board.bit_of), *sides.values()])
        return {"origin": rng.choice(sides[colour]), "target": rng.choice(targets), "colour": colour, "allow": True}

    def play_on(self):
        move = self.a_move()
        if not self.state["moves"] and (move is None or self.rng.random() < 0.85):
            if self.kind == "presence" and self.rng.random() < 0.8:
                self.tidy()
            if self.state["own_die"] and self.state["turn"]:
                self.send("Roll", face=self.a_roll())
            else:
                self.tap("die")
        elif self.kind == "none":
            self.tap("die", 0.1, 1.5)
        elif self.kind == "press":
            counted = [move["from"], *move["route"]][self.rng.choice((0, 1, -1, -1)) :]
            for hole in counted:
                self.press(self.wood(move["colour"], hole)[0])
                self.wait(0.05, 1.5)
                if self.rng.random() < 0.1:
                    self.tap(self.rng.choice(("die", "die", "undo")))
        else:
            self.carry(move)

    def carry(self, move):
        end, *_ = self.wood(move["colour"], move["to"])
        origin = [hole for hole in self.wood(move["colour"], move["from"]) if hole in self.active][-1:]
        steps = [((), origin), ((), [end]), ([end], ())]
        if move["captures"]:
            steps.append(([hole for hole in self.wood(move["captures"], "B") if hole not in self.active][:1], ()))
        if not origin and self.state["last_move"]:  # A change of mind.
            steps[0] = ((), self.wood(move["colour"], self.state["last_move"]["to"]))
        for on, off in steps:
            if self.rng.random() < 0.93:
                self.sense(on, off)
                self.wait(0.02, 0.8)
            if self.rng.random() < 0.08:
                self.tap("die")

    def tidy(self):
        sides = [side.split(":") for side in (self.state["position"] or "").split()]
        holes = {self.wood(c, h)[n * (h == "B")] for c, marbles in sides for n, h in enumerate(marbles.split(","))}
        if holes != self.active:
            self.sense(on=holes, off=self.active)
            self.wait(0.05, 2)

    def fiddle(self):
        holes = {self.a_hole() for _ in range(self.rng.choice((1, 1, 1, 2, 3)))}
        if self.kind == "press" and self.rng.random() < 0.95:
            self.press(*holes)
            self.sense(off=self.active)
        else:
            self.sense(on=holes - self.active, off=holes)

    def stick(self):
        """A sensor sticks on a tidy board, and is overruled by a long hold of the die."""
        self.tidy()
        hole = self.a_hole()
        self.sense(on={hole} - self.active, off=[hole])
        self.wait(0.5, 3)
        self.tap("die", 2.5, 4)

    def flicker(self):
        hole = self.a_hole()
        for _ in range(self.rng.choice((4, 6, 18))):
            self.sense(on={hole} - self.active, off=[hole])
            self.wait(0.04, 0.2)

    def any_edge(self):
        for _ in range(self.rng.randint(1, 5)):
            self.send("Button", name=self.rng.choice(("die", "undo")), down=self.rng.random() < 0.65)
            self.wait(0.05, 3.5)
        for name in self.rng.sample(("die", "undo"), 2):
            self.send("Button", name=name, down=False)

    def phone(self):
        rng, state, move = self.rng, self.state, self.a_move()
        seq = rng.choice([state["seq"]] * 8 + [None, 1])
        position, turn = self.a_position()
        commands = [
            ("Roll", {"face": rng.choice((None, None, 3, (3, 3)))}),
            ("Roll", {"face": None}),
            ("Retype", {"face": self.a_roll(), "back": rng.choice((0, 0, 1, 2))}),
            ("Undo", {}),
            ("Reveal", {}),
            ("SwitchOff", {}),
            ("Adjust", {"coach": rng.sample(self.board.colours, 2)}),
            ("Adjust", {"ignored": rng.choice(([], [], [self.a_hole()])), "brightness": 30, "sound": False}),
            ("Adjust", {"pace": rng.choice(("normal", "normal", "relaxed")), "teach": True}),
            ("Correct", {"position": position, "turn": turn, "keep_roll": rng.random() < 0.7}),
            *[("MakeMove", {"origin": move["from"], "target": move["to"]}) for _ in range(3) if move],
            ("MakeMove", {"origin": "T4", "target": rng.choice(("C", "T5", "T6", "T7"))}),
            *[("MakeMove", self.an_exception()) for _ in range(2)],
        ]
        name, fields = rng.choice(commands)
        self.send(name, seq=seq, **fields)

    def change(self):
        rng, seat = self.rng, self.rng.choice([*self.state["colours"], *self.state["gone"]])
        changes = [
            Reseated(seat, name=rng.choice(("Ida", "Max", "")) + "a" * self.board.seat_of[seat]),
            Reseated(seat, player=rng.choice(("person", "person", "easy", "expert", "gone", "gone"))),
            Reseated(seat, helped=rng.random() < 0.7),
            rng.choice((LastRoundCalled(), PlayedForPlaces())),
        ]
        if rng.random() < 0.3:
            self.send("Undo")  # So that marbles are still going back.
        self.send("MakeChange", change=PlayedForPlaces() if self.state["can_play_on"] else rng.choice(changes))

    def new_game(self):
        rng, position = self.rng, self.rng.choice(POSITIONS)
        four = position is None or "green" in position
        request = GameRequest(
            position=position,
            turn=rng.choice(("red", "blue", None)),
            rules=rng.choice(("traditional", "pressman", "pressman", "basic")),
            teams=four and (rng.random() < 0.5 or position == POSITIONS[-1]),
            bots=rng.choice(({}, {}, {}, {"blue": "easy"}, {"red": "normal"}, {"red": "random", "blue": "expert"})),
            names=rng.choice(({}, {"red": "de Vries", "blue": "Zoë"})),
            own_die=rng.random() < 0.2,
        )
        self.take(events.NewGame(setup_for(request, self.table.defaults)))

    def trouble(self):
        what = self.rng.choice(("card", "computer", "storage", "lights", "chain", "restart", "night"))
        if what == "card":
            self.slow_card = True
        elif what == "computer":
            self.slow_computer = True
        elif what == "chain" and self.connected:
            self.connected = False
            self.report("sensors", broken=True)
        elif what in ("storage", "lights"):
            self.report(what, broken=self.state["health"][what] == "ok")
        elif what == "restart":
            self.questions, self.unsaved, self.connected = [], None, self.kind != "none"
            stored = Stored(match=self.table.match, seq=self.table.seq)
            self.table = startup.resume(self.config, stored, self.table.settings, self.now)
            self.send("Tick")
            self.sense()
        elif what == "night":
            self.wait(3000, 5000)

    def recover(self):
        self.slow_card = self.slow_computer = False
        if self.kind != "none" and not self.connected:
            self.connected = True
            self.report("sensors", broken=False)
        self.send("Tick")
        self.sense()

    def act(self):
        actions = {
            self.play_on: 40,
            lambda: self.tap("die"): 10,
            lambda: self.tap("die", 0.5, 5): 4,
            lambda: self.tap("undo", 0.05, 1.3): 6,
            lambda: self.wait(1, 12): 5,
            self.fiddle: 14 * (self.kind != "none"),
            self.flicker: 0.7 * (self.kind != "none"),
            self.tidy: 6 * (self.kind == "presence"),
            self.any_edge: 2,
            self.stick: 1.5 * (self.kind == "presence"),
            self.phone: 9,
            self.change: 3 if self.state["turn"] else 20,
            lambda: self.tap("play"): 2,
            self.new_game: 1.5 if self.state["turn"] else 30,
            self.trouble: 3,
            self.recover: 6,
        }
        self.rng.choices(list(actions), actions.values())[0]()
        self.wait(0.03, 2.5)


class AnyFamilysMonkey(Monkey):
    """On boards, rules and teams that are drawn at random. A table that is not wired changes its board too."""

    def a_config(self):
        self.evening = drawn.any_evening(self.rng)
        return Config(parse_board(self.evening.description), self.kind, lights=self.rng.random() < 0.5)

    def a_position(self):
        game = drawn.any_game(self.rng, self.evening)
        return str(game.position), game.turn

    def new_game(self):
        rng, is_wired = self.rng, self.config.is_wired
        evening = self.evening = self.evening if is_wired else drawn.any_evening(rng)
        position, turn = self.a_position()
        request = GameRequest(
            board=evening.description,
            house=structs.asdict(drawn.any_rules(rng)),
            colours=evening.colours,
            teams=evening.teams or None,
            marbles=evening.marbles,
            position=rng.choice((position, position, None)),
            turn=rng.choice((turn, turn, None)),
            bots={colour: rng.choice(("random", "easy")) for colour in evening.colours if rng.random() < 0.2},
            own_die=rng.random() < 0.2,
        )
        self.take(events.NewGame(setup_for(request, self.table.defaults)))
