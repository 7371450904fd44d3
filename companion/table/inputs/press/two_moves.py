"""Reading a throw whose dice may be played one at a time: which story to record, and when to wait or ask.

A later press may show that a recorded move was only a pause in a count, but never that a player changed their mind.
"""

from collections.abc import Iterator
from dataclasses import replace

from companion.boards.board import BASE, logical, physical_hole
from companion.games.match import Match, under_way
from companion.rules import Move
from companion.rules.position import landing
from companion.rules.reasons import why_not_from
from companion.table.inputs.press.doubts import doubted_holes, followed_another
from companion.table.inputs.press.meanings import (
    colour_in,
    in_victims_base,
    is_first_tap,
    lands,
    movers,
    since,
    starts,
    touches,
)
from companion.table.inputs.press.reasons import why_not_on_own, why_refused
from companion.table.inputs.press.states import Asking, Landing, Narrowing, Presses, Stories, Story, Trail
from companion.table.inputs.press.stories import (
    after_press,
    as_recorded,
    before_last_move,
    begins_with,
    joined,
    likeliest,
    one_for_each_outcome,
    still_counting,
)
from companion.table.inputs.press.trail import SLOWEST_COUNT, WAIT_FOR_MORE, in_hand
from companion.table.inputs.requests import Aside, MoveBegun, Play, Refusal, Request, RollIfDue, TakeBack
from companion.table.state import Table

# Requests, and the reader's next parts, in the order in which they take effect.
Steps = Iterator[Request | Trail | Stories | Presses]

TAKES_UNDO = "With two dice, tap undo to change a move."
_LOST = "Those presses fit more than one play: for each move, press where the marble stood and then where it landed."


def read_press(table: Table, trail: Trail, stories: Stories, presses: Presses, hole: str, now: float) -> Steps:
    match, before = under_way(table.match), presses.all[:-1]
    recorded = (as_recorded(match),)
    earlier = stories.all or recorded
    following = after_press(table, earlier, hole)
    if all(story.moving and before and _starts_afresh(story.moving, before[-1], hole) for story in following):
        following = joined(following, after_press(table, recorded, hole))
    owner, name = logical(hole)

    if isinstance(trail, Asking) and (answered := _answered(match, trail, stories, before, hole)):
        # The answer tells where the marble came from, so it counts as if it had come first.
        yield (presses := Presses((hole, *presses.earlier), presses.latest[:-1]))
        # It may also be no answer, but the other marble setting out on the second move.
        going_on = tuple(story for story in following if story.done and story.moving and starts(story.moving, hole))
        yield from _decide(table, Stories(joined(answered, going_on), stories.bases), presses, now, hole)
    elif isinstance(trail, Asking) and (refusal := _owns_up(table, trail, stories, before, hole, bool(following))):
        yield Stories()
        yield Narrowing()
        yield refusal
    elif name == BASE and owner and not following:
        stories = Stories(_with_a_victim(earlier, owner), stories.bases | {owner})
        if not any(in_victims_base(move, hole) for story in earlier for move in _in_sight(story)):
            yield from _refuse(table, trail, presses, hole)
        elif not isinstance(trail, Asking | Landing):
            yield stories
        else:
            yield from _decide(table, stories, presses, now)
    elif not following:
        if isinstance(trail, Asking) and colour_in(match.game.position, hole) is None:
            yield Stories()  # The marble has gone on from the hole that was asked about.
            yield Narrowing()
        yield from _refuse(table, trail, presses, hole)
    elif _may_be_toying(match, following, hole):
        yield Stories(joined(earlier, following), stories.bases)
    else:
        yield MoveBegun()
        yield from _decide(table, Stories(following, stories.bases), presses, now)
        is_lifted = all(story.moving and starts(story.moving, hole) for story in following)
        if is_lifted and (own := why_not_on_own(table, hole, None)):
            yield Aside(own)


def _starts_afresh(move: Move, last: str, hole: str) -> bool:
    """A count only goes forward, so a press that repeats the last or falls behind it may mean anything again."""
    route = [physical_hole(move.colour, step) for step in (move.origin, *move.route)]
    return last == hole or (last in route and hole in route[: route.index(last)])


def passed_over(table: Table, stories: Stories, hole: str) -> Stories:
    """After a press that was taken for a marble going back. It decides nothing, but may have begun a move."""
    earlier = stories.all or (as_recorded(under_way(table.match)),)
    return Stories(joined(earlier, after_press(table, earlier, hole)), stories.bases)


def wait_is_over(table: Table, trail: Landing, stories: Stories, presses: Presses, now: float) -> Steps:
    """No count has gone on, so the marble is where it was last pressed. A die press waits until that is recorded."""
    match = under_way(table.match)
    is_recorded = _chosen(match, stories, presses).done == match.moves_this_throw
    yield Narrowing()
    yield from _land(match, stories, presses)
    if trail.maybe_counting:
        yield replace(trail, due=now + SLOWEST_COUNT - WAIT_FOR_MORE, maybe_counting=False)
    elif trail.roll_after and not is_recorded:
        yield trail
    elif trail.roll_after and not doubted_holes(table, presses):
        yield RollIfDue()


def leaves_a_die(table: Table, stories: Stories, presses: Presses) -> bool:
    """Whether the marble that is about to land is the first of two."""
    return bool(_chosen(under_way(table.match), stories, presses).game.left)


def _chosen(match: Match, stories: Stories, presses: Presses) -> Story:
    made, landed = match.moves_this_throw, likeliest(match, stories, presses.all)
    return min(landed, key=lambda story: (not story.game.left, not begins_with(story, made), len(story.done)))


def _land(match: Match, stories: Stories, presses: Presses) -> Steps:
    story = _chosen(match, stories, presses)
    yield from _record(match.moves_this_throw, story.done)
    yield Stories(tuple(other for other in stories.all if other.moving or other is story), stories.bases)


def _decide(table: Table, stories: Stories, presses: Presses, now: float, answer: str | None = None) -> Steps:
    """`answer` is the hole with which the player has just said where the marble came from."""
    match = under_way(table.match)
    outcomes = one_for_each_outcome(likeliest(match, stories, presses.all))
    trail: Trail
    if not outcomes:
        trail = Narrowing(tuple(dict.fromkeys(story.moving for story in stories.all if story.moving)), presses.all[-1])
    elif outcomes[1:]:
        if not (question := _question(outcomes)):
            yield from _record(match.moves_this_throw, _agreed(outcomes))
            yield Narrowing()
            yield Refusal(_LOST, ())
            return
        trail = question
    else:
        (story,) = outcomes
        move, counting = story.done[-1], still_counting(stories, story)
        if not (answer or table.computer) and _may_be_miscount(match, story, presses):
            trail = Asking((move,), landing(move))
        elif counting:
            hole, position = landing(move), match.before_this_throw.position
            is_tapping = answer is not None or any(
                is_first_tap(position, longer, hole) or any(touches(longer, press) for press in presses.all[-2:-1])
                for longer in counting
            )
            trail = Landing((move, *counting), hole, now + WAIT_FOR_MORE, is_tapping)
        else:
            yield Narrowing()
            yield from _land(match, stories, presses)
            return
    yield from _record(match.moves_this_throw, _standing(match, stories.all, isinstance(trail, Asking)))
    yield stories
    yield trail


def _record(made: tuple[Move, ...], moves: tuple[Move, ...]) -> Iterator[Request]:
    """No marble has to go back for a move that was only misread, so it is taken back without a word."""
    while made != moves[: len(made)]:
        made = made[:-1]
        yield TakeBack()
    if moves != made:
        yield Play(moves)


def _agreed(stories: list[Story] | tuple[Story, ...]) -> tuple[Move, ...]:
    """The first move, if every story has it and goes on to a second."""
    first = stories[0].done[:1]
    return first if all(story.done[:1] == first and (story.moving or story.done[1:]) for story in stories) else ()


def _standing(match: Match, stories: tuple[Story, ...], is_asking: bool) -> tuple[Move, ...]:
    """What to have on record while the throw is not settled. No roll may follow a question."""
    made = match.moves_this_throw
    if is_asking and not match.game.moves:
        made = made[:-1]
    while not any(begins_with(story, made) for story in stories):
        made = made[:-1]
    return made or _agreed(stories)


def _question(outcomes: list[Story]) -> Asking | None:
    """Where the last marble came from tells most stories apart, and where the first came from most others."""
    for index in (-1, 0):
        moves = {(story.done[index].colour, story.done[index].origin): story.done[index] for story in outcomes}
        if len(moves) > 1:
            shortest, *longer = outcomes
            stops = tuple(story.done[0] for story in longer if _stops_on_the_way(story, shortest))
            asked = tuple(moves.values())
            return Asking(asked, landing(asked[0]), stops if len(stops) == len(longer) else ())
    return None


def _stops_on_the_way(story: Story, straight: Story) -> bool:
    """Whether the same marble gets to the same hole, but captures with its first die."""
    first, last, (whole, *more) = story.done[0], story.done[-1], straight.done
    is_same_marble = (first.colour, first.origin, first.target) == (whole.colour, whole.origin, last.origin)
    return is_same_marble and not more and first.captures is not None


def _answered(match: Match, trail: Asking, stories: Stories, presses: tuple[str, ...], hole: str) -> tuple[Story, ...]:
    if not any(starts(move, hole) for move in trail.moves):
        return ()
    landed = likeliest(match, stories, presses)
    index = -1 if all(any(story.done[-1] == move for story in landed) for move in trail.moves) else 0
    return tuple(story for story in landed if starts(story.done[index], hole))


def _owns_up(
    table: Table, trail: Asking, stories: Stories, presses: tuple[str, ...], hole: str, fits: bool
) -> Refusal | None:
    """The answer is a marble that cannot land there. Given a choice, one that `fits` begins the second move."""
    match = under_way(table.match)
    story = likeliest(match, stories, presses)[0]
    game = before_last_move(match, story)
    if (trail.moves[1:] and story.game.left and fits) or colour_in(game.position, hole) not in movers(game):
        return None
    reason = why_not_from(game, hole, trail.hole, table.say)
    return Refusal(table.say.sentence(reason), (trail.hole,)) if reason else None


def _may_be_miscount(match: Match, story: Story, presses: Presses) -> bool:
    if story.game.position == match.game.position:
        return False
    own = since(presses.all[:-1], story.done[0]) if story.done[1:] else presses.all
    return followed_another(before_last_move(match, story), own, story.done[-1])


def _may_be_toying(match: Match, following: tuple[Story, ...], hole: str) -> bool:
    """Whether the press is on another player's marble, which a count only passes."""
    standing = colour_in(match.before_this_throw.position, hole)
    return standing is not None and all(story.moving and story.moving.colour != standing for story in following)


def _in_sight(story: Story) -> tuple[Move, ...]:
    """The moves that have been made, and the one or more that could be made next."""
    return (*story.done, *((story.moving,) if story.moving else story.game.moves))


def _with_a_victim(stories: tuple[Story, ...], colour: str) -> tuple[Story, ...]:
    """A marble that has just been landed on is in its base, so no count went past it."""
    if not any(move.captures == colour for story in stories if not story.moving for move in story.done[-1:]):
        return stories
    return tuple(story for story in stories if any(move.captures == colour for move in _in_sight(story)))


def _refuse(table: Table, trail: Trail, presses: Presses, hole: str) -> Iterator[Request]:
    match = under_way(table.match)
    made, played = match.moves_this_throw, match.just_played
    if played and played.by != "sensor" and any(touches(move, hole) for move in made):
        return  # The wood is catching up with a move that was chosen another way.
    if _is_change_of_mind(match, hole):
        yield Refusal(TAKES_UNDO, (hole,))
    else:
        yield Refusal(why_refused(table, hole, in_hand(table, trail, presses, hole)), (hole,))


def _is_change_of_mind(match: Match, hole: str) -> bool:
    """Whether a marble has gone back to where it stood, or to where another move of this throw would have ended."""
    made = match.moves_this_throw
    if not made or (last := match.past[-1]).by_computer or lands(made[-1], hole):
        return False
    others = (*match.before_this_throw.moves, *last.before.moves)
    is_empty = colour_in(match.game.position, hole) is None
    return any(lands(move, hole) for move in others) or (is_empty and any(starts(move, hole) for move in made))
