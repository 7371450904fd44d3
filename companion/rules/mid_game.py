"""What may happen to a game besides rolls and moves: a seat is helped or left, a last round, play for places."""

from msgspec import structs

from companion.rules.agreed import Agreed, Places
from companion.rules.errors import IllegalError
from companion.rules.game import Game, in_mid_throw, turn_skipped
from companion.rules.position import Position, with_colours
from companion.rules.referee import Referee, agreed_by, agreeing, ranked, sides_in_play


def winners_so_far(game: Game) -> tuple[str, ...]:
    """`Game.winners`, or while the rest play on, whoever has won already."""
    return game.winners or next(iter(agreed_by(game.referee).places), ())


def is_last_round(game: Game) -> bool:
    return game.turn is not None and agreed_by(game.referee).last_round is not None


def ended_by_last_round(game: Game) -> bool:
    return game.turn is None and not game.referee.winners(game.position)


def won_by_last_round(game: Game) -> bool:
    """After playing on, a last round settles only the other places."""
    return ended_by_last_round(game) and not agreed_by(game.referee).places


def places(game: Game) -> Places:
    """Those that have been settled by playing on, or by a last round."""
    settled = agreed_by(game.referee).places
    if game.turn is None and (settled or ended_by_last_round(game)):
        return (*settled, *ranked(game.referee, game.position))
    return settled


def why_no_last_round(game: Game) -> str | None:
    if game.turn is None:
        return "The game is over."
    if game.phase == "opening":
        return "Play has not begun: roll for the lead first."
    return "This is the last round already." if is_last_round(game) else None


def last_round(game: Game) -> Game:
    """Whoever has the turn finishes it, and everyone else has one more."""
    if reason := why_no_last_round(game):
        raise IllegalError(reason)
    agreed = agreed_by(game.referee)
    return structs.replace(game, referee=agreeing(game.referee, Agreed(agreed.helped, agreed.places, game.turn)))


def why_no_play_on(game: Game) -> str | None:
    if game.turn is not None:
        return "The others are playing on already." if winners_so_far(game) else "Nobody has won yet."
    if places(game) or len(sides_in_play(game.referee, game.position)) < 3:
        return "Every place is settled."
    return None


def play_on(game: Game) -> Game:
    """The winners sit out, and play goes on from the seat after theirs."""
    if reason := why_no_play_on(game):
        raise IllegalError(reason)
    referee = agreeing(game.referee, Agreed(agreed_by(game.referee).helped, (game.winners,)))
    return turn_skipped(referee, game.position, game.roller or game.winners[0])


def with_help(game: Game, helped: frozenset[str]) -> Game:
    agreed = agreed_by(game.referee)
    if helped == agreed.helped:
        return game
    return _going_on(game, agreeing(game.referee, Agreed(helped, agreed.places, agreed.last_round)), game.position)


def with_players(game: Game, colours: tuple[str, ...]) -> Game:
    """The marbles of a colour that goes leave the board, and those of one that comes back are in base.

    If it had finished, they are in home.
    """
    if colours == game.position.colours:
        return game
    if game.turn is None:
        raise IllegalError("The game is over.")
    if game.referee.teams:
        raise IllegalError("That would make the teams uneven: hand the seat to the computer instead.")
    finished = [colour for colour in colours if agreed_by(game.referee).is_placed(colour)]
    position = with_colours(game.position, colours, finished)
    if len(sides_in_play(game.referee, position)) < 2:
        raise IllegalError("That would leave one player: hand the seat to the computer, or call a last round.")
    if game.phase == "opening":
        return Game.new(game.referee, position=position)
    return _going_on(game, game.referee, position)


def _going_on(game: Game, referee: Referee, position: Position) -> Game:
    """The same moment of the game, where a roll that is standing is judged afresh."""
    if game.turn and game.turn not in position.colours:
        return turn_skipped(referee, position, game.turn)
    if game.phase == "move" and game.roll is not None:
        return in_mid_throw(Game(referee, position, "roll", game.turn), game.roll, game.left, game.streak)
    if game.roller and game.roller not in position.colours:
        return Game(referee, position, "roll", game.turn, streak=game.streak)
    return structs.replace(game, referee=referee, position=position)


def among_the_rest(game: Game) -> Game:
    """Play for places, as a game that the next side to finish would win. Its moves are the same."""
    referee, agreed = game.referee, agreed_by(game.referee)
    if not agreed.places:
        return game
    sides = sides_in_play(referee, game.position)
    among = Referee(referee.board, referee.rules, sides if referee.teams else False)
    position = with_colours(game.position, tuple(c for c in game.position.colours if not agreed.is_placed(c)))
    return structs.replace(
        game, referee=agreeing(among, Agreed(agreed.helped, (), agreed.last_round)), position=position
    )
