"""An emulated Pico, plugged into this computer as a pseudo-terminal."""

import json
import os
import runpy
import struct
import subprocess
import threading
import tty
from pathlib import Path

from tests.support.process import until

TOOLS = Path(__file__).parents[2] / ".tools/pico"


class EmulatedPico:
    """`events` are those of rp2040.mjs, with `data` as bytes."""

    def __init__(self, uf2):
        words = runpy.run_path(TOOLS / "rp2040py/device/bootrom.py")["BOOTROM_B1"]
        (TOOLS / "rom").write_bytes(struct.pack(f"<{len(words)}I", *words))
        own_end, self._pi_end = os.openpty()
        os.set_blocking(own_end, False)
        tty.setraw(self._pi_end)
        self.port, self.events = os.ttyname(self._pi_end), []
        self._node = subprocess.Popen(
            ["node", Path(__file__).with_name("rp2040.mjs"), TOOLS, TOOLS / "rom", uf2, str(own_end)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            pass_fds=[own_end],
            text=True,
        )
        os.close(own_end)
        threading.Thread(target=self._listen, daemon=True).start()
        self.wait_for("connected")

    def _listen(self):
        for line in self._node.stdout:
            if line.startswith("{"):
                event = json.loads(line)
                self.events.append(event | {"data": bytes.fromhex(event.get("data", ""))})

    def wait_for(self, what, check=lambda _: True):
        """The first such event since `events` was last cleared."""

        def found():
            assert self._node.poll() is None, "The emulator stopped."
            return next((event for event in self.events if event["what"] == what and check(event["data"])), None)

        return until(found, f"'{what}' on the Pico", patience=90)

    def send(self, data):
        """Past the link, as noise on the cable would come."""
        os.write(self._pi_end, data)

    def reset(self):
        print("reset", file=self._node.stdin, flush=True)

    def close(self):
        self._node.communicate()
        os.close(self._pi_end)
