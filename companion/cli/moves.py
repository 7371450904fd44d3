"""`wahoo moves`: what may be played, in words for people or as JSON lines for programs."""

import random
import re
import sys
from collections.abc import Iterator
from typing import Any, BinaryIO

import click
import msgspec
from click.core import ParameterSource

from companion.boards.words import place
from companion.cli.rule_flags import house_rules, rule_flags, team_lists
from companion.config.board_file import read_board
from companion.parsing.json_input import decode
from companion.parsing.words import listed, sentence, whole_number
from companion.rules import Board, Game, InvalidError, Move, Referee, parse_board, parse_position, rule_set, why_not
from companion.rules.dice import TOTALS, roll_words
from companion.rules.game import in_mid_throw
from companion.rules.notation import move_fields, move_words
from companion.rules.referee import team_mates
from companion.rules.ruleset import DEFAULT_RULES
from companion.rules.teams import parse_teams

LONGEST_LINE = 64 * 1024


class Question(msgspec.Struct):
    position: str
    turn: str
    roll: int | list[int]
    rules: str = DEFAULT_RULES
    board: int | str | dict[str, Any] = 48
    teams: bool | list[list[str]] = False
    marbles: int | None = None
    left: list[int] | None = None
    streak: int | None = None
    house: dict[str, Any] | None = None
    advise: str | None = None

    def game(self, board: Board) -> Game:
        """The game after the roll."""
        referee = Referee(board, rule_set(self.rules, self.house), parse_teams(self.teams, board))
        game = Game.new(referee, position=parse_position(self.position, board, self.marbles), turn=self.turn)
        return game if game.winners else in_mid_throw(game, self.roll, self.left or (), self.streak or 0)


@click.command()
@click.option("--position", help='Every marble, like "red:B,B,T4,H4 blue:B,B,C,T30".')
@click.option("--turn", metavar="COLOUR", help="Who rolled.")
@click.option("--roll", metavar="FACES", help="What they rolled: 3, or with two dice 3,5.")
@click.option("--left", metavar="FACES", help="What is left to play, once one of two dice has been.")
@click.option("--streak", type=int, help="The bonus rolls that they threw in a row before this one.")
@rule_flags
@click.option("--batch", is_flag=True, help="Answer one JSON question a line from standard input.")
@click.pass_context
def moves(context: click.Context, /, batch: bool, **asked: Any) -> None:
    """Settle an argument: the legal moves, and why each other marble cannot move."""
    if batch:
        for flag in asked:
            if context.get_parameter_source(flag) is not ParameterSource.DEFAULT:
                raise click.UsageError(f"--batch reads '{flag}' from each question, not from --{flag}.")
        _batch(sys.stdin.buffer, sys.stdout.buffer)
        return
    if missing := [f"--{flag}" for flag in ("position", "turn", "roll") if asked[flag] is None]:
        raise click.UsageError(f"Give {listed(missing, 'and')}, or use --batch.")
    try:
        board, roll = read_board(asked.pop("board")), _faces("--roll", asked.pop("roll"))
        question = Question(
            roll=roll[0] if len(roll) == 1 else roll,
            left=_faces("--left", asked.pop("left") or ""),
            house=house_rules(asked.pop("house")),
            teams=team_lists(asked.pop("teams"), asked.pop("team")),
            **asked,
        )
        click.echo("\n".join(_in_words(question, board)))
    except InvalidError as error:
        raise click.ClickException(str(error)) from None


def _faces(flag: str, text: str) -> list[int]:
    try:
        return [whole_number(face, 1, 6) for face in re.findall(r"[^\s,+\[\]]+", text)]
    except InvalidError as error:
        pair = " With two dice, give both faces, like 3,5." if text.strip() in map(str, TOTALS) else ""
        raise InvalidError(f"{flag}: {error}{pair}") from None


def _in_words(question: Question, board: Board) -> Iterator[str]:
    game, left, streak = question.game(board), tuple(question.left or ()), question.streak or 0
    turn, roll, referee = game.roller, game.roll, game.referee
    if turn is None or roll is None:
        yield sentence(f"the game is over, won by {listed(game.winners, 'and')}")
        return
    has = f"has {roll_words(roll, left)} left" if left else f"rolled {roll_words(roll)}"
    if game.moves:
        yield f"{turn.capitalize()} {has} and {'may' if game.moves[1:] else 'must'} move:"
        yield from (f"  {_outcome(game, move)}" for move in game.moves)
    else:
        yield f"{turn.capitalize()} {has} and has no move. {str(game.turn).capitalize()} rolls next."

    mates = () if any(move.colour == turn for move in game.moves) else team_mates(referee, turn)
    stuck = [
        f"  {colour.capitalize()}, {place(origin)}: {reason}"
        for colour in (turn, *mates)
        for origin in dict.fromkeys(game.position.marbles(colour))
        if (reason := why_not(referee, game.position, turn, roll, origin, colour=colour, left=left, streak=streak))
    ]
    if stuck:
        yield "Cannot move:"
        yield from stuck


def _outcome(game: Game, move: Move) -> str:
    after = game.moved(move)
    if after.left and after.roll is not None:
        then = f", then play {roll_words(after.roll, after.left)}"
    else:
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
            game = question.game(parse_board(question.board))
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
            move_fields(move)
            | {"position": str(after.position), "turn": after.turn, "winners": after.winners}
            | ({"left": after.left} if game.referee.rules.dice == 2 else {})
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
