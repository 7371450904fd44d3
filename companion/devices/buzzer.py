"""An optional passive buzzer on a PWM pin."""

import queue

from gpiozero import TonalBuzzer
from gpiozero.tones import Tone

from companion.devices.pins import PinFactory
from companion.threads.worker import Worker

# In hertz. The listed piezo resonates at 4 kHz, and is faint far from it.
_REST, _E, _G, _A, _B, _C, _D = 0, 2637, 3136, 3520, 3951, 4186, 4699
_RATTLE = ((_A, 0.03), (_REST, 0.04), (_C, 0.03), (_REST, 0.04), (_B, 0.03), (_REST, 0.06))
# Notes as (hertz, seconds).
TUNES: dict[str, tuple[tuple[int, float], ...]] = {
    "started": ((_G, 0.09), (_B, 0.09), (_D, 0.14)),
    "lead": _RATTLE,
    "rolled": (*_RATTLE, (_D, 0.08)),
    "passed": (*_RATTLE, (_G, 0.12), (_E, 0.2)),
    "moved": ((_C, 0.06),),
    "capture": ((_D, 0.07), (_B, 0.07), (_G, 0.14)),
    "undone": ((_B, 0.07), (_G, 0.1)),
    "restored": ((_C, 0.09), (_A, 0.09), (_G, 0.14)),
    "corrected": ((_B, 0.06), (_REST, 0.04), (_B, 0.06)),
    "changed": ((_B, 0.06),),
    "won": ((_G, 0.12), (_A, 0.12), (_B, 0.12), (_D, 0.25), (_B, 0.12), (_D, 0.45)),
    "step": ((_B, 0.03),),
    "reminder": ((_A, 0.06), (_REST, 0.06), (_A, 0.06)),
    "refusal": ((_E, 0.2),),
}


class Buzzer(Worker):
    def __init__(self, factory: PinFactory, pin: int) -> None:
        super().__init__("buzzer")
        self._buzzer = TonalBuzzer(pin, mid_tone=Tone(frequency=_A), pin_factory=factory)
        self._tunes: queue.SimpleQueue[str | None] = queue.SimpleQueue()

    def play(self, tune: str) -> None:
        """Never waits. A new tune cuts the last one short, so that sound cannot lag behind play."""
        self._tunes.put(tune)

    def wake(self) -> None:
        self._tunes.put(None)

    def work(self) -> None:
        with self._buzzer as buzzer:
            while (tune := self._tunes.get()) is not None:
                for hertz, seconds in TUNES[tune]:
                    if not self._tunes.empty():
                        break
                    buzzer.play(Tone(frequency=hertz) if hertz else None)
                    self.stopping.wait(seconds)
                buzzer.stop()
