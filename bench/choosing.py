"""How much tapping a table with no sensors asks for: python -m bench.choosing [GAMES]."""

import random
import sys

from companion.bots.players import choose_move
from companion.rules import Game, Referee
from companion.table.likeliest import likeliest_first


def taps(level: str, games: int) -> list[tuple[int, int]]:
    """For each choice, the taps that reach the chosen move: in the engine's order, and in the table's."""
    rng, referee, found = random.Random(1), Referee(), []
    for _ in range(games):
        game = Game.new(referee)
        while game.turn:
            if not game.moves:
                game = game.rolled(rng.randint(1, 6))
                continue
            move = choose_move(level, game, rng)
            if game.moves[1:]:
                found.append((game.moves.index(move), likeliest_first(game).index(move)))
            game = game.moved(move)
    return found


if __name__ == "__main__":
    games = int(sys.argv[1]) if sys.argv[1:] else 200
    for level in ("random", "normal", "expert"):
        found = taps(level, games)
        print(f"{level}: {len(found) / games:.0f} choices a game")
        for order, counts in zip(("engine's", "table's"), zip(*found, strict=True), strict=True):
            untapped, each = counts.count(0) / len(counts), sum(counts) / games
            print(f"  {order} order: {untapped:.0%} need no tap, {each:.0f} taps a game")
