"""The entries of the journal. These are a stored format: fields may be added, with defaults, never changed."""

from collections.abc import Collection, Mapping

from msgspec import Struct, field, json, structs, to_builtins

from companion.boards.description import Description, describe, stored_board
from companion.games.formats import fits_version_1, options_in_use
from companion.rules import Board, RuleSet
from companion.rules.dice import Roll
from companion.rules.teams import Teams

# A rule set's name, and every option.
Rules = tuple[str, RuleSet]


class _Entry(Struct, frozen=True, tag_field="kind", omit_defaults=True):
    pass


class Earlier(Struct, frozen=True):
    """A game's row in the journal's index. The time tells it from that row of another journal."""

    id: int | None = None
    time: float | None = None


class Started(_Entry, frozen=True, tag="start"):
    # The size of a board in `BOARDS` in version 1, and otherwise the whole board. `on` writes it.
    stored_board: int | Description = field(name="board")
    rules: str
    # Every option, so that a game replays the same whatever a later release means by the rule set's name.
    options: RuleSet
    colours: tuple[str, ...]
    teams: Teams = False
    position: str | None = None
    turn: str | None = None
    names: dict[str, str] = {}
    bots: dict[str, str] = {}
    # The players throw a die of their own, and enter each roll.
    own_die: bool = False
    # The config's `rules` and `options` when this game was chosen, if it was chosen to have others.
    configured: Rules | None = None
    # The entries that follow are a copy of that game, and take its place. Undo cannot go back past such a start.
    resumes: Earlier | None = None
    # How many each colour plays with, in a short game.
    marbles: int | None = None
    # The seats that leave base on any roll.
    helped: tuple[str, ...] = ()

    @property
    def board(self) -> Board:
        return stored_board(self.stored_board)

    def on(self, board: Board) -> "Started":
        """This start with that board, written as its version needs."""
        is_version_1 = fits_version_1(board, self.rules, self.options, self.teams, self.marbles) and not self.helped
        return Started(board.size if is_version_1 else describe(board), *structs.astuple(self)[1:])

    def for_every_seat(self, board: Board) -> "Started":
        """These rules on that board, with nothing said of the players."""
        return Started(0, self.rules, self.options, board.colours).on(board)

    def chosen_under(self, defaults: "Started") -> "Started":
        rules, usual = (self.rules, self.options), (defaults.rules, defaults.options)
        return self._again(rules, self.position, self.turn, None if usual == rules else usual)

    def rematch(self, defaults: "Started | None" = None) -> "Started":
        """The same players from the beginning, and the same rules unless the config's have been edited since."""
        if defaults is None or self.configured == (defaults.rules, defaults.options):
            return self._again((self.rules, self.options), None, None, self.configured)
        return self._again((defaults.rules, defaults.options), None, None, None)

    def seating(
        self, colours: tuple[str, ...], names: Mapping[str, str], bots: Mapping[str, str], helped: Collection[str]
    ) -> "Started":
        """This start with those seats, and what is said of them."""
        return Started(
            self.stored_board,
            self.rules,
            self.options,
            colours,
            self.teams,
            self.position,
            self.turn,
            {colour: names[colour] for colour in colours if names.get(colour)},
            {colour: bots[colour] for colour in colours if colour in bots},
            self.own_die,
            self.configured,
            self.resumes,
            self.marbles,
            tuple(colour for colour in colours if colour in helped),
        )

    def resuming(self, earlier: Earlier) -> "Started":
        return self._again((self.rules, self.options), self.position, self.turn, self.configured, earlier)

    def _again(
        self,
        rules: Rules,
        position: str | None,
        turn: str | None,
        configured: Rules | None,
        resumes: Earlier | None = None,
    ) -> "Started":
        return Started(
            self.stored_board,
            *rules,
            self.colours,
            self.teams,
            position,
            turn,
            self.names,
            self.bots,
            self.own_die,
            configured,
            resumes,
            self.marbles,
            self.helped,
        ).on(self.board)


class Rolled(_Entry, frozen=True, tag="roll"):
    face: Roll
    by_hand: bool = False


class Retyped(_Entry, frozen=True, tag="retype"):
    """The last roll was entered by hand, and should have been this."""

    face: Roll


class Moved(_Entry, frozen=True, tag="move"):
    colour: str
    origin: str
    target: str
    # How the table knew: "sensor", "button", "phone", or "taken" for a lone move taken as made.
    by: str
    # The referee would refuse it, and the family said that their rules allow it.
    exception: bool = False


class Undone(_Entry, frozen=True, tag="undo"):
    pass


class Corrected(_Entry, frozen=True, tag="correct"):
    position: str
    turn: str
    # A roll that `turn` has still to play.
    roll: Roll | None = None


class Reseated(_Entry, frozen=True, tag="seat"):
    """What is None stays as it was. An empty name takes the name away."""

    colour: str
    name: str | None = None
    # "person", a level of the computer, or "gone".
    player: str | None = None
    helped: bool | None = None


class LastRoundCalled(_Entry, frozen=True, tag="last-round"):
    pass


class PlayedForPlaces(_Entry, frozen=True, tag="play-on"):
    pass


Change = Reseated | LastRoundCalled | PlayedForPlaces
Entry = Started | Rolled | Retyped | Moved | Undone | Corrected | Change


def version_of(entry: Entry) -> int:
    """The lowest version of the journal that can hold it. A pair of faces needs 2 as well, but so did its start."""
    if isinstance(entry, Started):
        return 1 if isinstance(entry.stored_board, int) else 2
    return 2 if isinstance(entry, Change) or (isinstance(entry, Moved) and entry.exception) else 1


def entry_json(entry: Entry) -> bytes:
    """As it is stored. An option that came after version 1 is left out unless it is in use."""
    fields = to_builtins(entry)
    if isinstance(entry, Started):
        fields["options"] = options_in_use(entry.options)
        if entry.configured:
            fields["configured"] = entry.configured[0], options_in_use(entry.configured[1])
    return json.encode(fields)


class Row(Struct, frozen=True):
    """An entry in its place. `game` is the `seq` of its game's start; replay from `replay_from` to resume."""

    seq: int
    game: int
    replay_from: int
    entry: Entry
