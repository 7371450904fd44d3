"""`wahoo moves`: what may be played, in words for people or as JSON lines for programs."""

import random
import sys
from collections.abc import Iterator
from typing import Any, BinaryIO

import click
import msgspec
from click.core import ParameterSource

from companion.boards.board import board_sized
from companion.boards.words import place
from companion.cli.rule_flags import house_rules, rule_flags
from companion.parsing.json_input import decode
from companion.parsing.words import listed, sentence
from companion.rules import Game, InvalidError, Move, Referee, parse_position, rule_set, why_not
from companion.rules.notation import move_fields, move_words
from companion.rules.ruleset import DEFAULT_RULES

LONGEST_LINE = 64 * 1024


class Question(msgspec.Struct):
    position: str
    turn: str
    roll: int
    rules: str = DEFAULT_RULES
    board: int | str = 48
    teams: bool = False
    house: dict[str, Any] | None = None
    advise: str | None = None

    def games(self) -> tuple[Game, Game]:
        """The game before the roll and after it."""
        board = board_sized(self.board)
        referee = Referee(board, rule_set(self.rules, self.house), self.teams)
        game = Game.new(referee, position=parse_position(self.position, board), turn=self.turn)
        return game, game if game.winners else game.rolled(self.roll)


@click.command()
@click.option("--position", help='Every marble, like "red:B,B,T4,H4 blue:B,B,C,T30".')
@click.option("--turn", metavar="COLOUR", help="Who rolled.")
@click.option("--roll", type=click.IntRange(1, 6), help="What they rolled.")
@rule_flags
@click.option("--batch", is_flag=True, help="Answer one JSON question a line from standard input.")
@click.pass_context
def moves(context: click.Context, /, batch: bool, house: tuple[str, ...], **asked: Any) -> None:
    """Settle an argument: the legal moves, and why each other marble cannot move."""
    if batch:
        for flag in (*asked, "house"):
            if context.get_parameter_source(flag) is not ParameterSource.DEFAULT:
                raise click.UsageError(f"--batch reads '{flag}' from each question, not from --{flag}.")
        _batch(sys.stdin.buffer, sys.stdout.buffer)
        return
    if missing := [f"--{flag}" for flag, value in asked.items() if value is None]:
        raise click.UsageError(f"Give {listed(missing, 'and')}, or use --batch.")
    try:
        question = Question(house=house_rules(house), **asked)
        click.echo("\n".join(_in_words(*question.games())))
    except InvalidError as error:
        raise click.ClickException(str(error)) from None


def _in_words(before: Game, game: Game) -> Iterator[str]:
    turn, roll, referee = before.turn, game.roll, game.referee
    if turn is None or roll is None:
        yield sentence(f"the game is over, won by {listed(game.winners, 'and')}")
        return
    if game.moves:
        yield f"{turn.capitalize()} rolled a {roll} and {'may' if game.moves[1:] else 'must'} move:"
        yield from (f"  {_outcome(game, move)}" for move in game.moves)
    else:
        yield f"{turn.capitalize()} rolled a {roll} and has no move. {str(game.turn).capitalize()} rolls next."

    for_partner = referee.teams and not any(move.colour == turn for move in game.moves)
    stuck = [
        f"  {colour.capitalize()}, {place(origin)}: {reason}"
        for colour in ((turn, referee.board.opposite(turn)) if for_partner else (turn,))
        for origin in dict.fromkeys(game.position.marbles(colour))
        if (reason := why_not(referee, game.position, turn, roll, origin, colour=colour))
    ]
    if stuck:
        yield "Cannot move:"
        yield from stuck


def _outcome(game: Game, move: Move) -> str:
    after = game.moved(move)
    then = ", and win" if after.winners else ", then roll again" if after.turn == game.turn else ""
    return sentence(move_words(move) + then)


def _batch(questions: BinaryIO, answers: BinaryIO) -> None:
    while line := questions.readline(LONGEST_LINE + 1):
        try:
            if len(line) > LONGEST_LINE:
                while line and not line.endswith(b"\n"):
                    line = questions.readline(LONGEST_LINE)
                raise InvalidError(f"A question has at most {LONGEST_LINE} bytes.")
            question = decode(line, Question)
            game = question.games()[1]
            answer = _answer(game)
            if question.advise is not None:
                answer["best"] = _best(question.advise, game)
        except InvalidError as error:
            answer = {"error": str(error)}
        answers.write(msgspec.json.encode(answer) + b"\n")
        answers.flush()


def _answer(game: Game) -> dict[str, object]:
    outcomes = ((move, game.moved(move)) for move in game.moves)
    return {
        "moves": [
            move_fields(move) | {"position": str(after.position), "turn": after.turn, "winners": after.winners}
            for move, after in outcomes
        ],
        "pass_to": None if game.moves else game.turn,
    }


def _best(level: str, game: Game) -> int | None:
    from companion.bots.players import (
        choose_move,
        level_named,  # Only a question that asks for advice pays for this.
    )

    level = level_named(level)
    # Seeded by the question, so that asking again gets the same answer.
    rng = random.Random(f"{game.position} {game.turn} {game.roll}")
    return game.moves.index(choose_move(level, game, rng)) if game.moves else None
