"""Where each physical hole of a four-seat board lies, in pitches from the centre, with y downwards."""

from companion.boards.board import BASE, CENTRE, HOME, Board, physical


def layout(board: Board) -> dict[str, tuple[int, int]]:
    """The first seat is at the bottom. Each later one is the same drawing, a quarter turn clockwise."""
    edge = board.corner + 2
    up_the_arm = [(-2, y) for y in range(edge, 1, -1)]
    out_the_next = [(x, 2) for x in range(-3, -edge - 1, -1)]
    across_its_end = [(-edge, y) for y in (1, 0, -1)]
    track = up_the_arm + out_the_next + across_its_end
    base = [(-step, step) for step in (6, 5, 4, 3)]
    home = [(0, edge - 1 - depth) for depth in range(len(HOME))]

    spots = {CENTRE: (0, 0)}
    for turns, colour in enumerate(board.colours):
        names = (*board.path(colour)[: len(track)], *physical(colour, BASE), *(physical(colour, h)[0] for h in HOME))
        for name, (x, y) in zip(names, track + base + home, strict=True):
            for _ in range(turns):
                x, y = -y, x
            spots[name] = (x, y)
    return {name: spots[name] for name in board.holes}
