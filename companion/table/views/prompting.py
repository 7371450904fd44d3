"""From the table to its prompt: the one place that decides what matters most."""

from math import inf

from companion.boards.board import BASE, CENTRE
from companion.games.match import Match, under_way
from companion.games.players import labels
from companion.rules import Move
from companion.rules.dice import is_penalised
from companion.rules.game import dice_due, lead_contenders, lead_is_tied, move_due
from companion.table.gestures import FaceLit, MoveLit, Revealing
from companion.table.marbles import places, to_put_back
from companion.table.observation import Observation, Problem
from companion.table.state import PUT_BACK_ALONE, Table
from companion.table.views.prompt import (
    Celebrate,
    DieAtRest,
    DieFace,
    DieWaiting,
    ForTheLead,
    JustMoved,
    Made,
    MakeMove,
    NoMove,
    Player,
    Prompt,
    PutMarblesBack,
    Remark,
    Repair,
    RollTheDie,
    StartGame,
    Task,
    TookTheLead,
    Tumble,
    WaitForComputer,
    WholePosition,
)


def prompt_for(live: Table) -> Prompt:
    """Shows the game as it was last saved. Only the instant answers to a button come from the `live` table."""
    table = live.visible
    seen = table.reader.observe(table)
    roll_waiting = (seen if live is table else live.reader.observe(live)).roll_waiting
    task = _task(table, seen)
    return Prompt(
        board=table.board,
        who=player(table) if table.game and table.game.turn else None,
        task=task,
        put_back=None if seen.problem else _put_back(table, seen),
        remark=None if isinstance(task, Repair) else _remark(table, seen),
        reveal=_reveal(live, seen),
        die=DieWaiting() if roll_waiting else _die(table),
        tumble=_tumble(live),
        touched_at=live.touched_at,
        shown_at=live.shown_at,
    )


def player(table: Table, colour: str | None = None) -> Player:
    """By default, the one whose turn it is."""
    colour = colour or under_way(table.match).game.turn or ""
    name = labels(table.setup)[colour] if colour in table.setup.names else None
    return Player(colour, name, colour in table.setup.bots)


def _winner(table: Table, colour: str) -> Player:
    """A computer goes by its colour while people move its marbles, and by its seat's name once it has won."""
    return Player(colour, labels(table.setup)[colour], True) if colour in table.setup.bots else player(table, colour)


def _task(table: Table, seen: Observation) -> Task:
    match = table.match
    if match is None:
        return StartGame()
    if seen.problem and table.lit_choice is None:
        return Repair(seen.problem, _make_move(table, seen) if table.computer and table.moves else None)
    if match.game.winners:
        just_won = table.notice is not None and table.notice.kind == "won"
        return Celebrate(tuple(_winner(table, colour) for colour in match.game.winners), offers_another=not just_won)
    if table.thinking:
        return WaitForComputer()
    if table.moves:
        return _make_move(table, seen, seen.problem)
    return RollTheDie(
        _why_roll(table, match, seen),
        "watch" if table.computer_rolls else "enter it" if match.setup.own_die else "press the die",
        table.selection.face if isinstance(table.selection, FaceLit) else None,
        table.first_face,
        dice_due(match.game),
    )


def move_task(table: Table) -> MakeMove:
    """The move that is due, whatever else is wrong."""
    return _make_move(table, table.reader.observe(table))


def _make_move(table: Table, seen: Observation, problem: Problem | None = None) -> MakeMove:
    game = under_way(table.match).game
    _, face = move_due(game)
    lit = None if table.lit_choice is None else table.moves[table.lit_choice]
    coached = table.coached.move if table.coached else None
    is_begun = seen.progress or isinstance(table.selection, MoveLit)
    first = None if is_begun else _just_moved(table, seen)
    return MakeMove(face, table.moves, seen.progress, seen.how_to_move, lit, coached, problem, game.left, first)


def _why_roll(table: Table, match: Match, seen: Observation) -> ForTheLead | TookTheLead | NoMove | JustMoved | None:
    game = match.game
    if game.phase == "opening":
        return ForTheLead(tuple(player(table, colour) for colour in lead_contenders(game) if lead_is_tied(game)))
    if match.news == "lead":
        return TookTheLead()
    if match.news == "passed" and game.roll:
        is_penalty = is_penalised(game.referee.rules, game.roll, match.rolls[-1].before.streak)
        return NoMove(player(table, game.roller), game.roll, is_penalty)
    return _just_moved(table, seen)


def made_together(table: Table) -> tuple[Move, ...]:
    """The move just made. With no sensors, a second that was taken as made came in one breath with the first."""
    match = under_way(table.match)
    if match.just_played is None:
        return ()
    both = match.just_played.by == "taken" and not table.reader.has_sensors
    return match.moves_this_throw if both else match.moves_this_throw[-1:]


def _just_moved(table: Table, seen: Observation) -> JustMoved | None:
    match = under_way(table.match)
    if (played := match.just_played) is None:
        return None
    game, moves, made = match.game, made_together(table), list[Made]()
    for move, after in zip(moves, (played.before, game)[-len(moves) :], strict=True):
        victims_hole = None
        if move.captures and not seen.caught_up:
            in_base = after.position.marbles(move.captures).count(BASE)
            victims_hole = table.board.physical(move.captures, BASE)[in_base - 1]
        made.append(Made(move, victims_hole))
    return JustMoved(
        tuple(made),
        again=game.turn == game.roller,
        marble_to_move=played.by != "sensor" and not seen.caught_up,
        shown_at=table.shown_at,
        was_taken=played.by == "taken",
        is_penalty=moves[-1].target == BASE and not played.exception,
    )


def _put_back(table: Table, seen: Observation) -> PutMarblesBack | None:
    match = table.match
    if seen.check:
        return PutMarblesBack("check", seen.check.empty, seen.check.filled, -inf)
    if match is None or not table.putting_back:
        return None
    remove, fill = to_put_back(match.game.position, table.taken_back, seen.filled)
    return PutMarblesBack(
        "game restored" if match.news == "restored" else "one move" if len(table.taken_back) == 1 else "more",
        frozenset(remove),
        fill,
        -inf if match.just_played else table.shown_at + PUT_BACK_ALONE,
        table.health.lights != "off",
    )


def _remark(table: Table, seen: Observation) -> Remark | None:
    if (notice := table.notice) is None or notice.kind == "won":
        return None
    # A notice about no hole in particular is about the marbles to move, or the base of whoever is to roll.
    marbles = tuple(hole for move in table.moves for hole in table.board.physical(move.colour, move.origin))
    base = table.board.physical(table.game.turn, BASE) if table.game and table.game.turn else (CENTRE,)
    holes = () if seen.problem or notice.kind == "aside" else notice.holes or marbles or base
    return Remark(notice.text, notice.named, holes, notice.since, gives_way=notice.kind == "replaced")


def _reveal(live: Table, seen: Observation) -> WholePosition | None:
    game = live.visible.game
    held = isinstance(live.buttons.undo, Revealing) or (seen.show_colours and not seen.problem)
    until = inf if held else live.reveal_until
    return WholePosition(places(game.position, seen.filled), until) if game and until > -inf else None


def _die(table: Table) -> DieAtRest | DieFace:
    match = table.match
    if match is None:
        return DieAtRest(None)
    game = match.game
    if isinstance(table.selection, FaceLit) and game.turn:
        return DieFace(game.turn, table.selection.face, "being entered", table.rolled_at)
    if table.first_face and game.turn:
        return DieFace(game.turn, table.first_face, "rolled", table.rolled_at)
    if game.roll is None or game.roller is None:
        return DieAtRest(game.turn)
    has_passed = match.news == "passed"
    return DieFace(game.roller, game.roll, "no move" if has_passed else "rolled", table.rolled_at, game.left)


def _tumble(live: Table) -> Tumble | None:
    if live.game is None or live.game.roller is None:
        return None
    unsaved = live.is_saving and live.rolled_at >= live.saving.changed_at
    return Tumble(live.game.roller, live.rolled_at, is_saved=not unsaved)
