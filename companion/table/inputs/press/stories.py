"""The ways in which a throw of two moves can have gone, given its presses so far.

One marble's landing holes lie on each other's routes, so no press says by itself where the first move ended. Every
story that fits is kept until a later press rules it out.
"""

from collections.abc import Iterable, Iterator

from companion.games.match import Match, under_way
from companion.rules import Game, Move
from companion.table.inputs.press.meanings import is_counted_out, lands, starts, touches
from companion.table.inputs.press.states import Stories, Story
from companion.table.state import Table


def as_recorded(match: Match) -> Story:
    return Story(match.moves_this_throw, match.game)


def begins_with(story: Story, moves: tuple[Move, ...]) -> bool:
    return story.done[: len(moves)] == moves


def before_last_move(match: Match, story: Story) -> Game:
    return match.before_this_throw.moved(story.done[0]) if story.done[1:] else match.before_this_throw


def after_press(table: Table, stories: Iterable[Story], hole: str) -> tuple[Story, ...]:
    """What becomes of those stories that explain the press."""
    return tuple(after for story in stories for after in _after_press(table, story, hole))


def _after_press(table: Table, story: Story, hole: str) -> Iterator[Story]:
    made = under_way(table.match).moves_this_throw
    if story.done and not story.moving and lands(story.done[-1], hole):
        yield story  # A bounce, or a second press.
    if not begins_with(story, made) and any(starts(move, hole) for move in made[:1]):
        return  # A count only goes forward: to move a marble back takes undo.
    for move in (story.moving,) if story.moving else table.moves if story.done == made else story.game.moves:
        if lands(move, hole):
            yield Story((*story.done, move), story.game.moved(move))
        elif touches(move, hole):
            yield Story(story.done, story.game, move)
        elif story.game.moves == (move,) and not (story.done or move.captures or table.computer):
            # The first move is no choice, as out of base, so its marble may be carried straight on.
            between = story.game.moved(move)
            onward = (second for second in between.moves if second.origin == move.target and not second.captures)
            yield from (Story((move, second), between.moved(second)) for second in onward if lands(second, hole))


def joined(*some: tuple[Story, ...]) -> tuple[Story, ...]:
    return tuple({(story.done, story.moving): story for stories in some for story in stories}.values())


def still_counting(stories: Stories, landed: Story) -> list[Move]:
    """The longer moves that the same presses may be on the way to."""
    return [story.moving for story in stories.all if story.moving and not begins_with(story, landed.done)]


def likeliest(match: Match, stories: Stories, presses: tuple[str, ...]) -> list[Story]:
    """The stories in which the last press set a marble down, without those that the evidence is against."""
    made, position = match.moves_this_throw, match.before_this_throw.position
    landed = [story for story in stories.all if story.done and not story.moving]
    landed = [story for story in landed if stories.bases <= {move.captures for move in story.done}] or landed
    if made and any(begins_with(story, made) for story in landed):
        # A marble rested where the recorded move ended. Only a count of every hole would rest there in passing.
        landed = [
            story
            for story in landed
            if begins_with(story, made) or not story.game.left or is_counted_out(position, story.done[0], presses)
        ]
    # No roll follows a move that leaves a die, so one that was missed is pressed again. One too many would stand.
    alone = {_ends(story.done[0]) for story in landed if story.game.left}
    return [story for story in landed if not (story.done[1:] and alone.intersection(map(_ends, story.done)))]


def _ends(move: Move) -> tuple[str, str, str]:
    return move.colour, move.origin, move.target


def one_for_each_outcome(landed: list[Story]) -> list[Story]:
    """Of those that leave the marbles alike, the one with the fewest moves."""
    by_length = sorted(landed, key=lambda story: len(story.done))
    return [s for n, s in enumerate(by_length) if all(s.game.position != t.game.position for t in by_length[:n])]
