"""QEMU's Raspberry Pi 3, reached as a builder reaches a Pi: by SSH, by its web port, and at its pins."""

import os
import re
import socket
import subprocess
import time
from pathlib import Path

from companion.config.values import Pins
from tests.support.process import until

DEBIAN = Path(__file__).parents[2] / ".tools/debian"
PARTS, LIBRARIES = DEBIAN / "pi", DEBIAN / "usr/lib/x86_64-linux-gnu"
QEMU = [LIBRARIES / "ld-linux-x86-64.so.2", "--library-path", LIBRARIES, DEBIAN / "usr/bin/qemu-system-aarch64"]
KERNEL_LINE = (
    "root=/dev/mmcblk0 rw rootwait console=ttyS1"
    " initcall_blacklist=bcm2835_power_driver_init"  # QEMU has no model of the power domains.
    # The first would take QEMU's network adapter from the driver that works. The rest only slow the boot.
    " modprobe.blacklist=cdc_subset,vc4,hci_uart,snd_bcm2835,bcm2835_v4l2"
)
# The registers that raise and lower a pin. In QEMU they do so for inputs too.
RAISE, LOWER = 0x3F20001C, 0x3F200028
NO_USB = "usb1-port1: attempt power cycle"  # The kernel's last try at QEMU's USB port, which now and then stays dead.


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


class Machine:
    """It starts off, with a blank card. `serial_port` is plugged into its USB, where it is /dev/ttyUSB0."""

    def __init__(self, folder, serial_port=None):
        self.folder, self._serial_port = folder, serial_port
        self.ssh_port, self.web_port = free_port(), free_port()
        self._qemu = None
        subprocess.run(["cp", "--sparse=always", PARTS / "blank.img", folder / "card.img"], check=True)

    def _spi_is_on(self):
        """The part of a Pi's boot loader that matters here."""
        read = ["debugfs", "-c", "-R", "cat /boot/firmware/config.txt", self.folder / "card.img"]
        return re.search(rb"^dtparam=spi=on", subprocess.run(read, capture_output=True).stdout, re.MULTILINE)

    def boot(self):
        def answers():
            assert self._qemu.poll() is None, (self.folder / "qemu.log").read_text()
            time.sleep(3)
            if NO_USB in self.console:
                print("QEMU's USB did not come up, and the network is on it. Pulling the plug, and booting again.")
                self.close()
                self._switch_on()
                return False
            return self._ssh("true").returncode == 0

        self._switch_on()
        until(answers, lambda: f"SSH, after {self.console[-2000:]},", patience=900)
        self.run(f"sudo date -s @{time.time():.0f}")  # In place of a time server. apt and TLS need the date.

    def _switch_on(self):
        forwards = f"hostfwd=tcp:127.0.0.1:{self.ssh_port}-:22,hostfwd=tcp:127.0.0.1:{self.web_port}-:80"
        ours, theirs = socket.socketpair()
        # fmt: off
        command = [
            *QEMU, "-M", "raspi3b", "-accel", "tcg", "-display", "none", "-no-reboot",
            "-kernel", PARTS / "kernel", "-initrd", PARTS / "initrd", "-append", KERNEL_LINE,
            "-dtb", PARTS / ("spi-on.dtb" if self._spi_is_on() else "spi-off.dtb"),
            "-drive", f"file={self.folder / 'card.img'},if=sd,format=raw",
            "-netdev", f"user,id=net,ipv6=off,{forwards}", "-device", "usb-net,netdev=net",
            "-serial", "null", "-serial", f"file:{self.folder / 'console'}",
            "-chardev", f"socket,id=pins,fd={theirs.fileno()}", "-object", "qtest,id=qtest,chardev=pins,log=none",
        ]
        # fmt: on
        if self._serial_port:
            command += ["-chardev", f"serial,id=pico,path={self._serial_port}", "-device", "usb-serial,chardev=pico"]
        with theirs, (self.folder / "qemu.log").open("w") as log:
            self._qemu = subprocess.Popen(command, pass_fds=[theirs.fileno()], stdin=subprocess.DEVNULL, stderr=log)
        self._pins = ours.makefile("rw")
        for button in Pins().buttons:  # QEMU has no pull-up resistors.
            self.push(button, False)

    @property
    def console(self):
        return (self.folder / "console").read_text(errors="replace")

    def push(self, button, down):
        print(f"writel {LOWER if down else RAISE:#x} {1 << getattr(Pins(), button):#x}", file=self._pins, flush=True)
        assert self._pins.readline().strip() == "OK"

    def _ssh(self, command, given=b""):
        options = "BatchMode=yes ConnectTimeout=20 StrictHostKeyChecking=no UserKnownHostsFile=/dev/null LogLevel=ERROR"
        login = ["-F", os.devnull, "-i", PARTS / "key", "-p", str(self.ssh_port), "builder@127.0.0.1"]
        return subprocess.run(
            ["ssh", *(f"-o{option}" for option in options.split()), *login, command], input=given, capture_output=True
        )

    def run(self, command, given=b""):
        done = self._ssh(command, given)
        assert done.returncode == 0, f"{command}\n{(done.stdout + done.stderr).decode()}"
        return done.stdout.decode().strip()

    def wait_until_off(self):
        """Gives systemd's last target: "poweroff" or "reboot"."""
        assert self._qemu.wait(300) == 0
        return re.findall(r"(poweroff|reboot)\.target", self.console)[-1]

    def reboot(self):
        self._ssh("sudo reboot")
        assert self.wait_until_off() == "reboot"
        self.boot()

    def close(self):
        if self._qemu:
            self._qemu.kill()
            self._qemu.wait()
