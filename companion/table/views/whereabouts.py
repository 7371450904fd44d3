"""The answer to "Where are my marbles?"."""

from companion.boards.board import BASE, CENTRE, is_home
from companion.parsing.words import counted, listed
from companion.rules import Position
from companion.rules.position import distances, occupant
from companion.table.wording import PlainWording

# Within one die.
NEAR = 6


def whereabouts(say: PlainWording, position: Position, colour: str) -> str:
    own, steps = position.marbles(colour), distances(position.board, colour)
    on_track = sorted((hole for hole in own if hole in position.board.track), key=steps.__getitem__, reverse=True)
    counts = {"in base": own.count(BASE), "on the track": len(on_track), "in the centre": own.count(CENTRE)}
    counts["in home"] = sum(map(is_home, own))
    (where, first), *others = ((where, count) for where, count in counts.items() if count)
    parts = [f"{counted(first, 'marble')} {where}", *(f"{count} {where}" for where, count in others)]
    sentences = [f"{say.who(colour)}, you have {listed(parts, 'and')}"]
    for hole in on_track:
        to_home = counted(int(steps[position.board.home[0]] - steps[hole]), "hole")
        clauses = [f"{say.marble(position, colour, hole, 'your')} is {say.at(position.board, hole)}"]
        sentences.append(", ".join([*clauses, f"{to_home} from home", *_neighbours(say, position, colour, hole)]))
    return " ".join(map(say.sentence, sentences))


def _neighbours(say: PlainWording, position: Position, colour: str, hole: str) -> list[str]:
    """The nearest marble of another colour each way along the track."""
    track, near = position.board.track, []
    for way, word in ((1, "behind"), (-1, "in front of")):
        colours = (occupant(position, track[(track.index(hole) + way * n) % len(track)]) for n in range(1, NEAR + 1))
        found = ((n, other) for n, other in enumerate(colours, 1) if other and other != colour)
        near += [f"{n} {word} {say.whose(other)}" for n, other in found][:1]
    return near
