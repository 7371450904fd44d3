"""The entries of the journal. These are a stored format: fields may be added, with defaults, never changed."""

from msgspec import Struct

from companion.rules import RuleSet

# A rule set's name, and every option.
Rules = tuple[str, RuleSet]


class _Entry(Struct, frozen=True, tag_field="kind", omit_defaults=True):
    pass


class Earlier(Struct, frozen=True):
    """A game's row in the journal's index. The time tells it from that row of another journal."""

    id: int | None = None
    time: float | None = None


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
    # The config's `rules` and `options` when this game was chosen, if it was chosen to have others.
    configured: Rules | None = None
    # The entries that follow are a copy of that game, and take its place. Undo cannot go back past such a start.
    resumes: Earlier | None = None

    def chosen_under(self, defaults: "Started") -> "Started":
        rules, usual = (self.rules, self.options), (defaults.rules, defaults.options)
        return self._again(rules, self.position, self.turn, None if usual == rules else usual)

    def rematch(self, defaults: "Started | None" = None) -> "Started":
        """The same players from the beginning, and the same rules unless the config's have been edited since."""
        if defaults is None or self.configured == (defaults.rules, defaults.options):
            return self._again((self.rules, self.options), None, None, self.configured)
        return self._again((defaults.rules, defaults.options), None, None, None)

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
            self.board,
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
