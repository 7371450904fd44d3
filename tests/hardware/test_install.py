"""The installer on a scratch root. Its commands are recorded, not run: `bench/install.py` runs them."""

import shlex
import shutil
import socket
import subprocess
from contextlib import suppress

import pytest

from companion.devices.systemd import Watchdog
from companion.runtime.startup import load_config
from hardware.install import steps
from hardware.install.__main__ import main
from hardware.install.system import InstallError, System

PI = {
    "/usr/lib/os-release": 'NAME="Raspbian"\nVERSION_CODENAME=trixie\n',
    steps.BOOT: "#dtparam=spi=on\n[cm5]\ndtparam=spi=on\n",
    steps.AVAHI: "[server]\nhost-name=kitchen\nuse-ipv4=yes\n",
    "/etc/hostname": "raspberrypi\n",
}


class Recorded(System):
    def __init__(self, root):
        super().__init__(root, dry_run=False)
        self.commands = []

    def _execute(self, command):
        self.commands.append(shlex.join(command))
        return "the card" if "qr" in command else "192.168.1.23 fd00::5\n" * ("hostname" in command)


def contents(root):
    return {f"/{path.relative_to(root)}": path.read_text() for path in root.rglob("*") if path.is_file()}


@pytest.fixture
def pi(tmp_path):
    system = Recorded(tmp_path / "root")
    for name, text in PI.items():
        system.write(name, text)
    return system


def test_a_dry_run_says_everything_and_changes_nothing(pi, capsys):
    assert main(["--root", str(pi.root), "--dry-run", "--hotspot", "us"]) == 0
    said = capsys.readouterr().out
    assert all(f"Would write {name}" in said for name in (*steps.FILES.values(), steps.BOOT, steps.HOTSPOT))
    assert "Would run raspi-config nonint do_wifi_country US" in said
    assert contents(pi.root) == PI


def test_an_install_sets_up_packages_spi_user_service_and_name_and_touches_nothing_that_is_running(pi):
    notes = steps.install(pi, None)
    assert (notes[0], "reboot" in notes[-1]) == ("the card", True)
    assert pi.read(steps.BOOT).endswith("[all]\n# For the Wa Hoo table's sensors.\ndtparam=spi=on\n")
    assert [line for line in pi.read(steps.AVAHI).splitlines() if line.startswith("host-name")] == ["host-name=wahoo"]
    assert (pi.read(steps.HOTSPOT), load_config(pi.path(steps.CONFIG)).web.port) == (None, 80)
    commands = "\n".join(pi.commands)
    assert all(words in commands for words in ("python3-lgpio", "--system-site-packages", "--url http://wahoo.local\n"))
    assert not any(word in commands for word in ("restart", "reload", "hotspot"))


def test_an_upgrade_keeps_games_config_and_hotspot_and_an_uninstall_keeps_games_and_config(pi):
    steps.install(pi, "GB")
    assert pi.path(steps.HOTSPOT).stat().st_mode & 0o777 == 0o600
    assert f"systemctl enable {steps.TIMER}" in pi.commands
    assert steps.HOTSPOT_FILES["wahoo-hotspot.sh"] in pi.read(steps.HOTSPOT_FILES["wahoo-hotspot.service"])
    theirs = {steps.CONFIG: "board = 56\n[web]\nport = 81\n", f"{steps.STATE}/journal.db": "their games"}
    for name, text in theirs.items():
        pi.write(name, text)
    before = contents(pi.root)
    for hotspot in (None, "GB"):
        assert not any("reboot" in note for note in steps.install(pi, hotspot))
        assert contents(pi.root) == before
    assert "--url http://wahoo.local:81" in "\n".join(pi.commands)
    steps.install(pi, "off")
    assert [name for name in contents(pi.root) if "hotspot" in name] == []
    assert f"systemctl disable {steps.TIMER}" in pi.commands
    steps.install(pi, "GB")
    for _ in range(2):
        steps.uninstall(pi)
        assert contents(pi.root) == PI | theirs | {steps.BOOT: before[steps.BOOT]}
    assert not pi.path(steps.COMMAND).is_symlink()


def test_an_upgrade_switches_off_the_protected_frames_of_a_hotspot_and_keeps_the_rest_of_it(pi):
    pi.write(steps.HOTSPOT, "[wifi]\nssid=Gran\n[wifi-security]\npsk=our own\n")
    steps.install(pi, None)
    assert pi.read(steps.HOTSPOT) == "[wifi]\nssid=Gran\n[wifi-security]\npmf=1\npsk=our own\n"


def test_on_the_pi_itself_the_address_is_given_by_number_too(pi):
    pi.live = True
    assert steps.install(pi, None)[1].endswith("can open http://192.168.1.23")


def test_another_system_is_refused_before_anything_is_done(pi):
    pi.write("/usr/lib/os-release", "VERSION_CODENAME=bullseye\n")
    with pytest.raises(InstallError, match="Bookworm or Trixie"):
        steps.install(pi, None)
    assert pi.commands == []


@pytest.mark.parametrize(("spelling", "passes"), [("WatchdogSec", True), ("WatchdogSek", False)])
def test_systemds_own_checker_passes_the_unit(program, tmp_path, spelling, passes):
    unit = (steps.HERE / "wahoo.service").read_text().replace("WatchdogSec", spelling)
    # The checker wants the program to exist.
    (tmp_path / "wahoo.service").write_text(unit.replace(f"{steps.VENV}/bin/wahoo", shutil.which("true")))
    command = [program("systemd-analyze"), "verify", "--recursive-errors=no", tmp_path / "wahoo.service"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode == 0) == passes, done.stderr


def test_systemds_own_checker_passes_the_hotspots_timer_and_service(program):
    units = [steps.HERE / name for name in (steps.TIMER, "wahoo-hotspot.service")]
    command = [program("systemd-analyze"), "verify", "--recursive-errors=no", *units]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_the_game_loop_tells_systemd_that_it_is_ready_and_goes_on_feeding_the_watchdog(start, tmp_path, monkeypatch):
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        name = f"wahoo-test-{tmp_path.stat().st_ino}"
        systemd.bind(f"\0{name}")
        systemd.settimeout(20)
        monkeypatch.setenv("NOTIFY_SOCKET", f"@{name}")
        start()
        assert [systemd.recv(99), systemd.recv(99)] == [b"READY=1", b"WATCHDOG=1"]


def test_being_ready_is_said_again_when_systemds_queue_was_full(tmp_path, monkeypatch):
    monkeypatch.setenv("NOTIFY_SOCKET", address := str(tmp_path / "notify"))
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(address)
        systemd.setblocking(False)
        waiting = 0
        with suppress(BlockingIOError):
            while True:
                with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as other:
                    waiting += other.sendto(b"x", socket.MSG_DONTWAIT, address)
        watchdog = Watchdog()
        watchdog.feed()
        assert [systemd.recv(99) for _ in range(waiting)] == [b"x"] * waiting
        watchdog.feed()
        assert systemd.recv(99) == b"READY=1"
