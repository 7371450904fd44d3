"""A simulated Pico with a file system and MicroPython's raw REPL, which is what mpremote talks to."""

import builtins
import hashlib
import io
import os
import time
from contextlib import suppress
from types import ModuleType, SimpleNamespace

from companion.sim.pico import Pico, _PowerCutError

PROMPT = b"raw REPL; CTRL-B to exit\r\n>"


class ReplPico(Pico):
    """It runs whatever main.py is in `folder`. An armed watchdog cuts the REPL short, as on a real Pico."""

    def __init__(self, folder, watchdog_after=3):
        super().__init__(leds=2)
        self.folder, self._armed, self._watchdog_after = folder, False, watchdog_after
        read = self.usb.read

        def interruptible(count):
            data = read(count)
            if b"\x03" in data:
                self.usb._received[:0] = data.partition(b"\x03")[2]
                raise KeyboardInterrupt
            return data

        self._read, self.usb.read = read, interruptible

    def work(self):
        while not self.stopping.is_set():
            self._armed = self._resetting = False
            with suppress(_PowerCutError):
                with suppress(KeyboardInterrupt, FileNotFoundError, SyntaxError):
                    self._main()
                self._repl()

    def _main(self):
        modules = self._modules()
        modules["machine"].WDT = lambda timeout: setattr(self, "_armed", True) or SimpleNamespace(feed=lambda: None)
        modules["wire"] = ModuleType("wire")
        exec((self.folder / "wire.py").read_text(), vars(modules["wire"]))
        names = vars(builtins) | {"__import__": lambda name, *_: modules[name]}
        exec((self.folder / "main.py").read_text(), {"__name__": "__main__", "__builtins__": names})

    def _repl(self):
        raw, code, count, scope = False, b"", 0, self._scope()
        while True:
            byte = self._read(1) if self._poll(50) else b""
            if byte == b"\x01" and code == b"\x05A":
                code = b""
                self.usb.write(b"R\x00")  # No raw-paste mode.
            elif byte == b"\x01":
                raw, code = True, b""
                self.usb.write(b"\r\n" + PROMPT)
            elif byte in (b"\x02", b"\x03"):
                raw, code = raw and byte == b"\x03", b""
            elif raw and byte == b"\x04" and not code:
                self.usb.write(b"OK\r\nMPY: soft reboot\r\n" + PROMPT)
            elif raw and byte == b"\x04":
                # The watchdog's seconds are counted in commands, so that a busy machine changes nothing.
                if self._armed and (count := count + 1) > self._watchdog_after:
                    raise _PowerCutError
                self._execute(code, scope)
                code = b""
            elif raw:
                code += byte

    def _scope(self):
        def reset():
            raise _PowerCutError

        def inside(name):
            return self.folder / name.lstrip("/")

        modules = {
            "os": SimpleNamespace(stat=lambda name: tuple(os.stat(inside(name)))),
            "time": SimpleNamespace(sleep_ms=lambda ms: time.sleep(ms / 1000)),
            "machine": SimpleNamespace(reset=reset),
            "hashlib": hashlib,
        }
        own = {"__import__": lambda name, *_: modules[name], "open": lambda name, mode: inside(name).open(mode)}
        return {"__builtins__": vars(builtins) | own}

    def _execute(self, code, scope):
        self.usb.write(b"OK")
        printed, error = io.StringIO(), ""
        scope["print"] = lambda *values, **options: print(*values, **options, file=printed)
        try:
            exec(code, scope)
        except OSError as failure:
            error = f"OSError: [Errno {failure.errno}] {'ENOENT' if failure.errno == 2 else 'EIO'}\r\n"
        self.usb.write(f"{printed.getvalue()}\x04{error}\x04>".encode())
