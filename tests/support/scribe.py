"""Games written straight into journal rows, with no table, and a player who does all that the journal can hold."""

from contextlib import suppress

from msgspec import structs

from companion.config.values import Config
from companion.games import amending
from companion.games.entries import (
    Corrected,
    Earlier,
    LastRoundCalled,
    Moved,
    PlayedForPlaces,
    Reseated,
    Rolled,
    Row,
    Undone,
)
from companion.games.match import apply
from companion.games.setups import GameRequest, setup_for
from companion.rules import IllegalError
from companion.rules.mid_game import places
from companion.rules.ruleset import RULE_SETS
from tests.rules.drawn import any_evening, any_game, any_roll


class Scribe:
    def __init__(self, **request):
        self.rows, self.match = [], None
        if request:
            self.start(**request)

    @property
    def game(self):
        return self.match.game

    def write(self, *entries):
        for entry in entries:
            seq = len(self.rows) + 1
            self.match = apply(self.match, entry, seq)
            self.rows.append(Row(seq, self.match.start, self.match.replay_from, entry))
        return self

    def start(self, **request):
        return self.write(setup_for(GameRequest(**request), Config().defaults))

    def roll(self, *rolls):
        return self.write(*(Rolled(roll, by_hand=True) for roll in rolls))

    def move(self, origin, target, colour="red", exception=False):
        return self.write(Moved(colour, origin, target, "phone", exception))

    def retype(self, roll, back=0):
        """The moves that it takes back."""
        entries, dropped = amending.retyped(self.match, roll, back)
        self.write(*entries)
        return [(move.origin, move.target) for move in dropped]

    def play(self, rng, steps=1):
        for _ in range(steps):
            if self.game.moves:
                move = rng.choice(self.game.moves)
                self.move(move.origin, move.target, move.colour)
            elif not self.game.winners:
                self.roll(any_roll(rng, self.game))
        return self


def any_request(rng):
    evening = any_evening(rng)
    placed = {"position": str(any_game(rng, evening).position)} if rng.random() < 0.7 else {}
    return placed | {
        "board": evening.description | {"name": rng.choice([None, "Zoë's", '{"kind"'])},
        "rules": rng.choice(list(RULE_SETS)),
        "house": structs.asdict(evening.referee.rules),
        "colours": evening.colours,
        "teams": evening.teams or False,
        "marbles": evening.marbles,
        "turn": rng.choice([None, evening.colours[0]]),
        "names": {evening.colours[0]: "Ann"},
        "own_die": True,
    }


def do_anything(scribe, rng, request=any_request, exceptions=True):
    match, game, chance = scribe.match, scribe.game, rng.random()
    if chance < 0.01:
        scribe.start(**request(rng))
    elif chance < 0.02:
        scribe.write(*amending.copied(match, Earlier()))
    elif chance < 0.12 and (match.past or match.shelved):
        scribe.write(Undone())
    elif chance < 0.2 and game.turn:
        turn = game.turn if rng.random() < 0.8 or places(game) else rng.choice(game.position.colours)
        scribe.write(Corrected(str(game.position), turn, game.roll if game.moves and turn == game.turn else None))
    elif chance < 0.35 and (entered := amending.entered_rolls(match)):
        back = rng.randrange(len(entered))
        scribe.retype(any_roll(rng, entered[-1 - back].before), back)
    elif chance < 0.43 and exceptions:
        colour = rng.choice(game.position.colours)
        target = rng.choice(["B", "C", *match.setup.board.path(colour)[-12:]])
        with suppress(IllegalError):
            scribe.move(rng.choice(game.position.marbles(colour)), target, colour, exception=True)
    elif (chance < 0.48 or game.winners) and exceptions:
        with suppress(IllegalError):
            scribe.write(any_change(rng, match))
    else:
        scribe.play(rng)


def any_change(rng, match):
    seat = rng.choice(match.setup.colours)
    if match.game.winners or rng.random() < 0.1:
        return PlayedForPlaces() if match.game.winners else LastRoundCalled()
    name, player = rng.choice([None, "Bo", ""]), rng.choice([None, "person", "easy", "gone"])
    return Reseated(seat, name, player, rng.choice([None, True, False]))
