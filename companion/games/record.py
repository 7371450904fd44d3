"""A game as one JSON document: the play that stands, without what was undone. See `docs/records.md`."""

from datetime import datetime
from typing import Any, Literal

from msgspec import UNSET, Struct, UnsetType, field, structs, to_builtins

from companion.boards.description import describe
from companion.games.changes import seat_change
from companion.games.entries import (
    Corrected,
    LastRoundCalled,
    Moved,
    PlayedForPlaces,
    Reseated,
    Retyped,
    Rolled,
    Started,
    version_of,
)
from companion.games.formats import options_in_use
from companion.games.match import Match, Played, Throw, apply
from companion.games.setups import GameRequest, any_setup
from companion.parsing.words import listed, quoted
from companion.rules import BOARDS, Game, IllegalError, InvalidError, RuleSet, mid_game
from companion.rules.dice import FACES, Roll, faces_of
from companion.rules.notation import parse_colour, parse_hole
from companion.rules.ruleset import DEFAULT_RULES, RULE_SETS
from companion.rules.teams import Teams

FORMAT = "wahoo-game"
VERSIONS = (1, 2)
MOST_STEPS = 10_000
# Eight seats that move at random take some 8,000 on 112 holes.
MOST_STEPS_ON_A_LONG_TRACK = 20_000


class _Step(Struct, frozen=True, tag_field="kind", omit_defaults=True, forbid_unknown_fields=True):
    pass


class RollStep(_Step, frozen=True, tag="roll"):
    colour: str
    face: Roll
    by_hand: bool = False
    mistyped: tuple[Roll, ...] = ()


class MoveStep(_Step, frozen=True, tag="move", rename={"origin": "from", "target": "to"}):
    colour: str
    origin: str
    target: str
    captures: str | None = None
    exception: bool = False


class CorrectionStep(_Step, frozen=True, tag="correction"):
    position: str
    turn: str
    roll: Roll | None = None


class SeatStep(_Step, frozen=True, tag="seat"):
    colour: str
    name: str | None = None
    player: str | None = None
    helped: bool | None = None


class LastRoundStep(_Step, frozen=True, tag="last-round"):
    pass


class PlayOnStep(_Step, frozen=True, tag="play-on"):
    pass


Step = RollStep | MoveStep | CorrectionStep | SeatStep | LastRoundStep | PlayOnStep
Ending = Literal["last-round"]


class Header(Struct, frozen=True):
    format: str = ""
    version: int = 0


class Record(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    format: str = FORMAT
    version: int = 1
    played: datetime | None = None
    board: int | str | dict[str, Any] = 48
    rules: str = DEFAULT_RULES
    house: dict[str, Any] = {}
    colours: list[str] | None = None
    teams: bool | list[list[str]] = False
    marbles: int | UnsetType = UNSET
    names: dict[str, str] = {}
    bots: dict[str, str] = {}
    helped: list[str] | UnsetType = UNSET
    own_die: bool = False
    position: str | None = None
    turn: str | None = None
    winners: list[str] | None = None
    ended: Ending | UnsetType = UNSET
    places: list[list[str]] | UnsetType = UNSET
    steps: list[Step]


class Summary(Struct, frozen=True, omit_defaults=True):
    """What the list of games and the totals need, so that neither replays anything. A stored format."""

    rules: str
    colours: tuple[str, ...]
    names: dict[str, str]
    winners: tuple[str, ...]
    moves: int
    # For each colour, how often it threw each face.
    rolls: dict[str, list[int]]
    # A default of this form is written even when empty, as earlier releases compare summaries as text.
    bots: dict[str, str] = field(default_factory=lambda: {})
    teams: Teams = False
    corrections: int = 0
    exceptions: int = 0
    # The real summary of a game that was removed from the totals. This one is then blank.
    removed: "Summary | None" = None
    changes: int = 0
    ended: Ending | None = None
    places: tuple[tuple[str, ...], ...] = ()

    def __post_init__(self) -> None:
        seats = set(self.colours)
        if not (
            self.rules in RULE_SETS
            and (seats or self.removed)
            and seats == self.rolls.keys() >= {*self.names, *self.bots, *self.winners}
            and all(len(counts) == len(FACES) for counts in self.rolls.values())
        ):
            raise ValueError("This summary contradicts itself.")

    @property
    def begun(self) -> bool:
        """Whether it is a game at all, and not a start that was discarded."""
        return bool(self.moves or self.corrections or self.winners)

    @property
    def has_partners(self) -> bool:
        """Earlier releases did not store `teams`. They had no last round, in which opponents can share a win."""
        return bool(self.teams) or (len(self.winners) > 1 and not self.ended)

    def set_aside(self) -> "Summary":
        """A summary that no release lists or counts, with this one inside it."""
        return Summary(self.rules, (), {}, (), 0, {}, removed=self)


def summary(match: Match) -> Summary:
    setup, tally = match.setup, match.tally
    rolls = {colour: [tally.faces.get((colour, face), 0) for face in FACES] for colour in setup.colours}
    for throw in match.rolls:
        for face in faces_of(throw.face):
            rolls[str(throw.before.turn)][face - 1] += 1
    winners, corrections = mid_game.winners_so_far(match.game), len(match.past) - tally.moves - tally.changes
    return Summary(
        setup.rules,
        setup.colours,
        setup.names,
        winners,
        tally.moves,
        rolls,
        setup.bots,
        setup.teams,
        corrections,
        tally.exceptions,
        changes=tally.changes,
        ended=ending(match.game),
        places=mid_game.places(match.game),
    )


def ending(game: Game) -> Ending | None:
    """How it ended, if not by somebody getting home."""
    return "last-round" if mid_game.ended_by_last_round(game) else None


def games_from(match: Match, first: int) -> list[Game]:
    """The game after `first` steps, and after each later one."""
    return [*(event.before for event in match.steps_from(first)), match.game]


def steps(match: Match, first: int = 0) -> list[tuple[Step, Game]]:
    """Each step, with the game after it."""
    return list(zip(map(_step, match.steps_from(first)), games_from(match, first)[1:], strict=True))


def _step(event: Throw | Played) -> Step:
    if isinstance(event, Throw):
        return RollStep(str(event.before.turn), event.face, event.by_hand, event.mistyped)
    if move := event.move:
        return MoveStep(move.colour, move.origin, move.target, move.captures, event.exception)
    if event.correction:
        return CorrectionStep(*structs.astuple(event.correction))
    if isinstance(event.change, Reseated):
        return SeatStep(*structs.astuple(event.change))
    return LastRoundStep() if isinstance(event.change, LastRoundCalled) else PlayOnStep()


def record_of(match: Match, played: datetime | None) -> Record:
    setup, game = match.first_setup, match.game
    version = 2 if match.tally.exceptions or match.tally.changes or _sit_side_by_side(setup) else version_of(setup)
    return Record(
        version=version,
        played=played,
        board=setup.board.size if version == 1 else to_builtins(describe(setup.board)),
        rules=setup.rules,
        house=options_in_use(setup.options) if version == 1 else structs.asdict(setup.options),
        colours=list(setup.colours),
        teams=setup.teams if isinstance(setup.teams, bool) else [list(team) for team in setup.teams],
        marbles=setup.marbles or UNSET,
        names=setup.names,
        bots=setup.bots,
        helped=list(setup.helped) or UNSET,
        own_die=setup.own_die,
        position=setup.position,
        turn=setup.turn,
        winners=list(mid_game.winners_so_far(game)),
        ended=ending(game) or UNSET,
        places=[list(place) for place in mid_game.places(game)] or UNSET,
        steps=[step for step, _ in steps(match)],
    )


def _sit_side_by_side(setup: Started) -> bool:
    """Release 0539008 plays such a pair from its journal, but would not import their game."""
    first, *others = setup.colours
    return setup.position is None and len(others) == 1 and setup.board.opposite(first) != others[0]


def check_header(header: Header) -> None:
    if header.format != FORMAT:
        raise InvalidError(f"That is not an exported game: its 'format' is not {FORMAT!r}.")
    if header.version not in VERSIONS:
        known = listed(VERSIONS, "and")
        raise InvalidError(f"That game is in version {quoted(header.version)}, and this release reads {known}.")


def setup_of(record: Record) -> Started:
    """What it holds decides, whatever its `version` claims. Raises `InvalidError`."""
    request = GameRequest(**{key: value for key in _SETUP if (value := getattr(record, key)) is not UNSET})
    return any_setup(request, Started(48, DEFAULT_RULES, RuleSet(), ()))


def match_of(record: Record) -> Match:
    """Play a record through. Raises `InvalidError`, naming the first step that does not hold."""
    match = apply(None, setup_of(record), 0)
    board = match.setup.board
    if len(record.steps) > (most := MOST_STEPS_ON_A_LONG_TRACK if board.size > max(BOARDS) else MOST_STEPS):
        raise InvalidError(f"A game has at most {most} steps.")
    for number, step in enumerate(record.steps, 1):
        try:
            match = _after(match, step)
        except (IllegalError, InvalidError) as error:
            raise InvalidError(f"Step {number}: {error}") from None
    winners = mid_game.winners_so_far(match.game)
    if record.winners is not None and {parse_colour(colour, board) for colour in record.winners} != set(winners):
        raise InvalidError(
            f"Its 'winners' do not follow from its steps, where {listed(winners, 'and') or 'nobody'} won."
        )
    if record.ended not in (UNSET, ending(match.game)):
        raise InvalidError("Its 'ended' does not follow from its steps, where no last round ended the game.")
    if record.places is not UNSET:
        given = [{parse_colour(colour, board) for colour in place} for place in record.places]
        if given != list(map(set, mid_game.places(match.game))):
            raise InvalidError("Its 'places' do not follow from its steps.")
    return match


_SETUP = tuple(key for key in GameRequest.__struct_fields__ if key in Record.__struct_fields__)


def _after(match: Match, step: Step) -> Match:
    board, turn = match.setup.board, match.game.turn
    if isinstance(step, CorrectionStep):
        return apply(match, Corrected(step.position, step.turn, step.roll), 0)
    if isinstance(step, SeatStep):
        return apply(match, seat_change(board, *structs.astuple(step)), 0)
    if isinstance(step, LastRoundStep | PlayOnStep):
        return apply(match, LastRoundCalled() if isinstance(step, LastRoundStep) else PlayedForPlaces(), 0)
    colour = parse_colour(step.colour, board)
    if isinstance(step, RollStep):
        first, *retyped = (*step.mistyped, step.face)
        match = apply(match, Rolled(first, step.by_hand), 0)
        if colour != turn:
            raise IllegalError(f"It is {turn}'s roll, not {colour}'s.")
        for face in retyped:
            match = apply(match, Retyped(face), 0)
        return match
    origin, target = parse_hole(step.origin, board), parse_hole(step.target, board)
    match = apply(match, Moved(colour, origin, target, "phone", step.exception), 0)
    move = match.past[-1].move
    if move and move.captures != (step.captures and parse_colour(step.captures, board)):
        raise IllegalError(f"That move captures {move.captures or 'nobody'}, not {step.captures or 'nobody'}.")
    return match
