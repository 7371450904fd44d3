"""The thread in which computer players and the coach think, so that they never hold up the lights."""

import queue
import random
from collections.abc import Callable

from companion.bots.coach import advise
from companion.bots.players import choose_move
from companion.table.events import Decided, Think
from companion.threads.worker import Worker


def answer(question: Think) -> Decided:
    game = question.game
    if question.level is None:
        advice = advise(game)
        return Decided(question.seq, advice.move, advice.reason)
    # Seeded, so that it wants the same move after a restart or an undo, when a marble may be on its way.
    rng = random.Random(f"{question.start} {game.position} {game.roll}")
    return Decided(question.seq, choose_move(question.level, game, rng))


class Thinker(Worker):
    def __init__(self, on_decided: Callable[[Decided], None]) -> None:
        super().__init__("computer player")
        self._on_decided = on_decided
        self._questions: queue.SimpleQueue[Think | None] = queue.SimpleQueue()

    def think(self, question: Think) -> None:
        self._questions.put(question)

    def wake(self) -> None:
        self._questions.put(None)

    def work(self) -> None:
        while question := self._questions.get():
            self._on_decided(answer(question))
