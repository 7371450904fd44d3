"""The entries of the journal. These are a stored format: fields may be added, with defaults, never changed."""

from msgspec import Struct

from companion.rules import RuleSet


class _Entry(Struct, frozen=True, tag_field="kind", omit_defaults=True):
    pass


class Started(_Entry, frozen=True, tag="start"):
    board: int
    rules: str
    # Every option, so that a game replays the same whatever a later release means by the rule set's name.
    options: RuleSet
    colours: tuple[str, ...]
    teams: bool = False
    position: str | None = None
    turn: str | None = None
    names: dict[str, str] = {}
    bots: dict[str, str] = {}
    # The players throw a die of their own, and enter each roll.
    own_die: bool = False

    def rematch(self) -> "Started":
        """The same players and rules, from the beginning."""
        return Started(
            self.board,
            self.rules,
            self.options,
            self.colours,
            self.teams,
            None,
            None,
            self.names,
            self.bots,
            self.own_die,
        )


class Rolled(_Entry, frozen=True, tag="roll"):
    face: int
    by_hand: bool = False


class Retyped(_Entry, frozen=True, tag="retype"):
    """The last roll was entered by hand, and should have been this."""

    face: int


class Moved(_Entry, frozen=True, tag="move"):
    colour: str
    origin: str
    target: str
    # How the table knew: "sensor", "button", "phone", or "taken" for a lone move taken as made.
    by: str


class Undone(_Entry, frozen=True, tag="undo"):
    pass


class Corrected(_Entry, frozen=True, tag="correct"):
    position: str
    turn: str
    # A roll that `turn` has still to play.
    roll: int | None = None


Entry = Started | Rolled | Retyped | Moved | Undone | Corrected


class Row(Struct, frozen=True):
    """An entry in its place. `game` is the `seq` of its game's start; replay from `replay_from` to resume."""

    seq: int
    game: int
    replay_from: int
    entry: Entry
