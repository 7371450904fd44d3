"""A prompt as one sentence. Players go by their names if they have any, and marbles by colour."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from companion.boards.board import logical
from companion.boards.words import at, place
from companion.parsing.words import listed
from companion.rules import Move
from companion.rules.dice import faces_of, roll_words
from companion.rules.notation import move_words
from companion.table.observation import AboutToPlay, WhichHole, WhichMarble
from companion.table.views.prompt import (
    Celebrate,
    ForTheLead,
    JustMoved,
    Made,
    MakeMove,
    NoMove,
    Player,
    Prompt,
    PutMarblesBack,
    Repair,
    RollTheDie,
    StartGame,
    Task,
    TookTheLead,
    WaitForComputer,
)

_THIRD = "A third lucky roll running"


class Words(NamedTuple):
    text: str
    # The holes that the text names.
    named: tuple[str, ...] = ()


def message(prompt: Prompt) -> Words:
    return _message(prompt, prompt.task, prompt.put_back)


def _message(prompt: Prompt, task: Task, put_back: PutMarblesBack | None) -> Words:
    if prompt.remark:
        return Words(prompt.remark.text, prompt.remark.named)
    match task:
        case Repair(problem):
            return Words(problem.message, problem.named)
        case StartGame():
            return Words("Press the die to start a game.")
        case Celebrate(winners, offers_another):
            wins = f"{_names_first(winners)} {'win' if len(winners) > 1 else 'wins'} the game"
            wins = f"{_name_first(winners[0])}'s team wins the game" if winners[2:] else wins
            return Words(f"{wins}: press the die for another." if offers_another else f"{wins}.")
        case WaitForComputer():
            return Words("The computer is thinking.")
        case RollTheDie() if task.entering or task.entered:
            return Words(_entering(task))
        case RollTheDie() | MakeMove():
            assert prompt.who
            if put_back and (first := _put_back(put_back)) and not is_question(task):
                then = _after_putting_back(prompt.who, task, again=put_back.why != "check")
                return Words(f"{first.text}, then {then.text}.", first.named + then.named)
            return _roll(prompt.who, task) if isinstance(task, RollTheDie) else _move(prompt.who, task)


def once_in_place(prompt: Prompt) -> str:
    """The message for someone who knows, as `press` sensors cannot, that every marble is where the game has it."""
    task = prompt.task
    if isinstance(task, RollTheDie) and isinstance(why := task.why, JustMoved):
        made = tuple(Made(each.move) for each in why.moves)
        task = replace(task, why=replace(why, moves=made, marble_to_move=False))
    elif isinstance(task, MakeMove):
        task = replace(task, first=None)
    is_check = prompt.put_back and prompt.put_back.why == "check"
    return _message(prompt, task, prompt.put_back if is_check else None).text


def reminder(who: Player, task: MakeMove) -> Words:
    how = _how_to_move(who, task)
    return Words(f"{_name_first(who)} still has {_to_play(task)} to play: {how.text}.", how.named)


def _name(player: Player) -> str:
    return player.name or player.colour


def _name_first(player: Player) -> str:
    """At the start of a sentence. A name stays as its owner wrote it."""
    return player.name or player.colour.capitalize()


def _names_first(players: tuple[Player, ...]) -> str:
    return listed([_name_first(players[0]), *map(_name, players[1:])], "and")


def _ends(moves: Iterable[Move]) -> tuple[str, ...]:
    return tuple(hole for move in moves for hole in (move.origin, move.target))


def _put_back(put_back: PutMarblesBack) -> Words | None:
    shows = "the lights show" if put_back.has_lights else "the phone shows"
    if put_back.why == "game restored":
        return Words(f"The last game is back: put the marbles where {shows}")
    if put_back.why == "check":
        return Words("Check the marbles against the lights")
    if put_back.why == "more":
        return Words(f"Put the marbles back where {shows}")
    if not put_back.fill:
        return None
    (colour, hole), *others = marbles = dict.fromkeys((c, logical(hole)[1]) for hole, c in put_back.fill.items())
    parts = [f"Put {colour} back {at(hole)}", *(f"{colour} {at(hole)}" for colour, hole in others)]
    return Words(" and ".join(parts), tuple(hole for _, hole in marbles))


def is_question(task: RollTheDie | MakeMove) -> bool:
    return isinstance(task, MakeMove) and isinstance(task.progress, WhichHole | WhichMarble)


def _after_putting_back(who: Player, task: RollTheDie | MakeMove, again: bool) -> Words:
    if isinstance(task, MakeMove):
        if task.first and task.first.marble_to_move and task.first.was_taken:
            return _to_make(task.first)
        faces = listed(map(str, task.left or faces_of(task.face)), "or" if task.left else "and")
        what = "sends the marble back" if task.is_penalty else f"plays the {faces}"
        return Words(f"{_name(who)} {what}{' again' if again else ''}")
    if isinstance(task.why, JustMoved) and task.why.marble_to_move:
        return _to_make(task.why)
    return Words(_how_to_roll(who, task) if who.is_computer and task.how != "watch" else f"{_name(who)} rolls")


def _to_play(task: MakeMove) -> str:
    return roll_words(task.face, task.left)


def _to_make(moved: JustMoved) -> Words:
    moves = [made.move for made in moved.moves]
    return Words(f"move {', then '.join(map(move_words, moves))}", _ends(moves))


def _capital(text: str) -> str:
    return text[0].upper() + text[1:]


def _entering(task: RollTheDie) -> str:
    if task.entering is None:
        return f"The first die is a {task.entered}: tap the die until it shows the other, then hold it."
    which = f" for the {'second' if task.entered else 'first'} die" if task.dice == 2 else ""
    return f"Hold the die to enter a {task.entering}{which}, or tap it for another number."


def _how_to_roll(who: Player, task: RollTheDie) -> str:
    if task.how == "watch":
        return "watch the computer"
    if task.how == "enter it":
        if task.dice == 2:
            return "enter both dice for the computer" if who.is_computer else "enter both dice"
        return "enter a roll for the computer" if who.is_computer else "enter your roll"
    return "press the die for the computer" if who.is_computer else "press the die"


def _roll(who: Player, task: RollTheDie) -> Words:
    how = _how_to_roll(who, task)
    match task.why:
        case ForTheLead() if who.is_computer:
            return Words(f"{_name_first(who)} rolls for the lead: {how}.")
        case ForTheLead(tied):
            roll = how if task.how == "enter it" else f"{how} to roll"
            if tied:
                return Words(f"{_names_first(tied)} tie, so {_name(who)}, {roll} for the lead again.")
            return Words(f"{_name_first(who)}, {roll} for the lead.")
        case TookTheLead():
            return Words(f"{_name_first(who)} takes the lead: {how}.")
        case NoMove(roller, is_penalty=True):
            return Words(f"{_THIRD} ends {_name(roller)}'s turn, so it is {_name(who)}'s: {how}.")
        case NoMove(roller, face):
            then = "but rolls again" if roller == who else f"so it is {_name(who)}'s turn"
            return Words(f"{_name_first(roller)} cannot move with {roll_words(face)}, {then}: {how}.")
        case JustMoved(again=again) as moved:
            then = f"{_name(who)} rolls again" if again else f"{_name(who)} rolls"
            if who.is_computer and task.how != "watch":
                then = how
            if first := _first(moved):
                return Words(f"{first.text}, then {then}.", first.named)
            if again:
                return Words(f"{_name_first(who)} rolls again: {how}.")
    return Words(f"It is {_name(who)}'s turn: {how}.")


def _first(moved: JustMoved) -> Words | None:
    """What the wood still needs before play goes on."""
    if moved.marble_to_move:
        text, named = _to_make(moved)
        return Words(f"{_THIRD} costs a marble: {text}" if moved.is_penalty else _capital(text), named)
    last = moved.moves[-1]
    return Words(f"Send {last.move.captures}'s marble back to its base") if last.victims_hole else None


def _move(who: Player, task: MakeMove) -> Words:
    match task.progress:
        case WhichHole(holes=holes) if task.lit is None:
            which, where = "either" if len(holes) == 2 else "any", listed(map(place, holes))
            return Words(f"Your marble could be in {which} blinking hole, {where}: lift it and put it back.", holes)
        case WhichMarble((straight, *_), stops) if stops and task.lit is None:
            holes = tuple(stop.target for stop in stops)
            asked = f"Did {straight.colour} stop and capture? If so, press {listed(map(place, holes))} again"
            return Words(f"{asked}. If not, press {place(straight.origin)}, where it stood.", (*holes, straight.origin))
        case WhichMarble(moves) if task.lit is None:
            holes = tuple(dict.fromkeys(move.origin for move in moves if move.target == moves[0].target))
            where = listed(map(place, holes))
            if sum(move.target == moves[0].target for move in moves) == 1:
                return Words(f"Only the marble from {where} can land there: press where yours stood.", holes)
            return Words(f"More than one marble can land there: press where yours stood, {where}.", holes)
        case AboutToPlay(moves):
            return Words(f"Keep tapping, or wait a moment to play {move_words(moves[0])}.", _ends(moves[:1]))
    how = _how_to_move(who, task)
    if task.lit:
        others = ", or tap it for another move" if len(task.moves) > 1 else ""
        how = Words(f"hold the die to move {move_words(task.lit)}{others}", _ends([task.lit]))
    roller = f"The computer, as {who.colour}," if who.is_computer else _name_first(who)
    if task.first and (first := _first(task.first)):
        then = f"{_name(who)} has {_to_play(task)} left"
        return Words(f"{first.text}, then {then}: {how.text}.", first.named + how.named)
    if task.left:
        return Words(f"{roller} has {_to_play(task)} left: {how.text}.", how.named)
    if task.is_penalty:
        return Words(f"{_THIRD} costs {_name(who)} a marble: {how.text}.", how.named)
    if task.lit:
        return Words(f"{_capital(how.text)}.", how.named)
    return Words(f"{roller} rolled {_to_play(task)}: {how.text}.", how.named)


def _how_to_move(who: Player, task: MakeMove) -> Words:
    begun = task.progress.moves if task.progress else ()
    which, named = _which_marble(who, begun or task.moves)
    match task.how:
        case "choose with the die":
            return Words("tap the die until the lights pick out the move, and hold it to play that move")
        case "press the die after":
            return Words(f"move {which}, then press the die", named)
        case "press it down":
            return Words(f"move {which} and press it down where it lands", named)
        case "set it down":
            victims = {move.captures for move in begun}
            victim = victims.pop() if len(victims) == 1 else None
            return Words(f"move {which}, and put {victim} in its base" if victim else f"move {which}", named)


def _which_marble(who: Player, moves: tuple[Move, ...]) -> Words:
    first = moves[0]
    whose = "the" if first.colour == who.colour else f"{first.colour}'s"
    if len(colours := dict.fromkeys(f"{move.colour}'s" for move in moves)) > 1:
        return Words(f"one of {listed(colours)} lit marbles")
    if any(move.origin != first.origin for move in moves):
        return Words(f"one of {whose} lit marbles")
    ends = listed(place(move.target) + (f" (capturing {move.captures})" if move.captures else "") for move in moves)
    return Words(f"{whose} marble from {place(first.origin)} to {ends}", _ends(moves))
