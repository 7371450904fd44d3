"""The thread in which computer players and the coach think, so that they never hold up the lights."""

import logging
import queue
import random
from collections.abc import Callable

from companion.bots.coach import advise
from companion.bots.players import choose_move
from companion.table.events import Decided, Think
from companion.threads.worker import Worker

log = logging.getLogger(__name__)


def answer(question: Think) -> Decided:
    game = question.game
    if question.level is None:
        advice = advise(game, question.say)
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
            try:
                decided = answer(question)
            except Exception:
                # A restart would meet the same position, and so fail for ever.
                log.exception("The computer could not weigh up %s, and takes the first move.", question.game.position)
                decided = Decided(question.seq, question.game.moves[0], "is allowed")
            self._on_decided(decided)
