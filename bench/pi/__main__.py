"""The installed product on an emulated Pi: python -m bench.pi [PART ...]"""

import subprocess
import sys
import time
from contextlib import closing, contextmanager, suppress
from http.client import HTTPException
from pathlib import Path

from bench.pi.machine import Machine
from bench.pi.player import ButtonPlayer, PresencePlayer, PressPlayer
from bench.released import RELEASE, released_files
from bench.stopwatch import on_real_lgpio, scratch
from companion.sim.pico import Pico
from hardware.install.steps import CHECKOUT, CONFIG, STATE
from tests.support.process import Client, until

BEGAN = time.monotonic()


def passed(what):
    print(f"{(time.monotonic() - BEGAN) / 60:4.1f} min  {what}", flush=True)


def install(pi, project, *flags):
    """By the steps of docs/installing.md."""
    names = ["pyproject.toml", "README.md", "LICENSE", "companion", "firmware", "hardware"]
    pack = ["tar", "-c", "--exclude=__pycache__", "-C", project, *names]
    pi.run("sudo rm -rf ~/wahoo && cat >wahoo.tar && tar -xf wahoo.tar --one-top-level", subprocess.check_output(pack))
    return pi.run(f"cd wahoo && sudo python3 -m hardware.install {' '.join(flags)}")


def page(pi):
    """The table, once its page answers."""
    table = Client(pi.web_port, pi.run(f"sudo cat {STATE}/table-code"))

    def answers():
        time.sleep(1)
        with suppress(OSError, HTTPException):
            return table.state

    until(answers, lambda: f"the page, after {pi.run('sudo journalctl -b -n 30 -u wahoo')},", patience=300)
    return table


def service(pi, name):
    return pi.run(f"systemctl show --value -p {name} wahoo")


def configure(pi, text):
    pi.run(f"sudo tee {CONFIG}", f"{text}\n[web]\nport = 80\n".encode())


def check_service(pi):
    pid = service(pi, "MainPID")
    status = dict(line.split(":", 1) for line in pi.run(f"cat /proc/{pid}/status").splitlines())
    assert (status["Uid"].split()[0], status["NoNewPrivs"].strip()) == (pi.run("id -u wahoo"), "1")
    assert "ro" in pi.run(f"sudo findmnt --task {pid} -n -o VFS-OPTIONS /").split(",")
    assert "_lgpio" in pi.run(f"sudo cat /proc/{pid}/maps")
    assert "/dev/gpiochip" in pi.run(f"sudo ls -l /proc/{pid}/fd")
    fed = service(pi, "WatchdogTimestampMonotonic")
    time.sleep(25)
    assert service(pi, "WatchdogTimestampMonotonic") != fed
    assert (service(pi, "ActiveState"), service(pi, "MainPID"), service(pi, "NRestarts")) == ("active", pid, "0")
    passed("It runs as wahoo in its sandbox, on real lgpio, and feeds its watchdog.")


def check_names(pi):
    for host in ("wahoo.local", "[::1]", "10.0.2.15"):
        assert '"phase"' in pi.run(f"curl -fsS 'http://{host}/api/state'")
    assert "http://10.0.2.15/" in pi.run("sudo wahoo qr")
    passed("Its page answers by mDNS name, over IPv6 and by number, and `wahoo qr` gives the number.")


def game_state(table):
    """Without the health, as the emulated USB is too slow for the lights whenever the emulator is busy."""
    return {field: value for field, value in table.state.items() if field not in ("health", "faults")}


def check_same(state, wanted):
    assert state == wanted, {field: (state[field], wanted[field]) for field in wanted if state[field] != wanted[field]}


def hang(pi, table):
    before, pid, restarts = game_state(table), service(pi, "MainPID"), int(service(pi, "NRestarts"))
    pi.run(f"sudo timeout 120 python3 - {pid}", Path(__file__).with_name("hang.py").read_bytes())
    check_same(game_state(page(pi)), before)
    assert (service(pi, "NRestarts"), service(pi, "MainPID") != pid) == (str(restarts + 1), True)
    assert "Watchdog timeout" in pi.run("sudo journalctl -b -u wahoo")
    passed("With the loop's thread alone stopped, the watchdog restarted it, and the game went on.")


def play(pi, pico):
    table = page(pi)
    player = ButtonPlayer(table, pi)
    player.begin()
    player.roll_until_a_choice()
    rolled = player.game
    player.move()
    player.tap("undo")
    player.game = rolled
    player.agree()
    before = game_state(table)
    passed("The pins start a game, roll, choose a move and undo it.")

    pi.reboot()
    check_same(game_state(page(pi)), before)
    passed("After a reboot the game is as it was, with its roll standing.")
    hang(pi, table)
    passed(f"By the die pin: {player.finish()}.")
    assert table.get("/api/games")["games"][0]["winners"] == list(player.game.winners)
    until(lambda: table.state["health"]["lights"] == "ok" and any(pico.strip.value), "the lights")


def power_off(pi):
    pi.push("undo", True)
    time.sleep(0.5)
    pi.push("die", True)
    assert pi.wait_until_off() == "poweroff"
    passed("Holding both buttons powers it off.")


@contextmanager
def blank_pi(serial_port=None):
    with scratch() as home, closing(Machine(home, serial_port)) as pi:
        pi.boot()
        passed(f"Booted {pi.run('uname -srm')}, with {pi.run('systemctl --version').splitlines()[0]}.")
        yield pi


def game():
    pico = Pico(88)
    pico.start()
    with blank_pi(pico.usb.port()) as pi:
        said = install(pi, CHECKOUT)
        assert all(words in said for words in ("http://wahoo.local/", "http://10.0.2.15", "sudo reboot")), said
        passed("Installed.")
        check_service(pi)
        check_names(pi)
        configure(pi, 'sensors = "none"\n[wiring]\npico = "/dev/ttyUSB0"')
        pi.run("sudo systemctl restart wahoo")
        play(pi, pico)
        power_off(pi)
    pico.stop()


def late_spi(pi):
    """Nothing answers on QEMU's SPI, so a table that has opened it reports its chain instead."""
    table = page(pi)
    until(lambda: "chain is not answering" in table.state["health"]["sensors"], "SPI", patience=60)
    pi.run("sudo systemctl stop wahoo && sudo chgrp root /dev/spidev0.0 && sudo systemctl start wahoo")
    until(lambda: "SPI is off or closed" in page(pi).state["health"]["sensors"], "SPI's fault", patience=60)
    pi.run("sudo udevadm trigger --action=add /dev/spidev0.0")
    until(lambda: "chain is not answering" in table.state["health"]["sensors"], "SPI", patience=60)
    passed("It opens the kernel's SPI at boot, and also when udev gives it the device after it has started.")


def hotspot(pi):
    """On the kernel's simulated radios: one is the Pi's, and the other a phone's."""
    pi.run("sudo modprobe mac80211_hwsim radios=2")
    until(lambda: "wahoo-hotspot" in pi.run("nmcli -t connection show --active"), "the hotspot", patience=180)
    assert pi.run("nmcli -g 802-11-wireless-security.pmf connection show wahoo-hotspot") in ("1", "disable")
    radio = pi.run("nmcli -g GENERAL.DEVICES connection show wahoo-hotspot")
    assert "type AP" in pi.run(f"sudo iw dev {radio} info")
    assert '"phase"' in pi.run("curl -fsS http://10.42.0.1/api/state")
    assert "wifi.powersave=2" in pi.run("sudo NetworkManager --print-config")
    passed("The hotspot comes up without protected frames, and NetworkManager has power saving off.")


def upgrade():
    with blank_pi() as pi:
        pi.run("sudo systemctl start apt-daily apt-daily-upgrade")  # That release does not wait for their lock.
        install(pi, released_files(pi.folder / "released"), "--hotspot", "GB")
        configure(pi, '# Ours.\nlights = false\nsensors = "press"\nrules = "pressman"\nbrightness = 35')
        pi.run("sudo systemctl restart wahoo")
        table = page(pi)
        for position in ("red:H2,H3,H4,T46 blue:B,B,B,T30", "red:B,B,T7,T20 blue:B,B,B,T30"):
            table.post("/api/game", {"position": position, "turn": "red", "names": {"red": "Zoë"}, "own_die": True})
            table.command("move", **table.command("roll", face=1)["moves"][-1])
        table.command("roll", face=6)
        table.post("/api/settings", {"brightness": 20})

        fields = list(game_state(table))  # A later release adds to them.

        def kept():
            games = table.get("/api/games")["games"]
            records = [table.get(f"/api/games/{game['id']}") for game in games]
            state = table.state
            return [state[field] for field in fields], records, pi.run(f"sudo cat {CONFIG} {STATE}/table-code")

        before = kept()
        assert len(before[1]) == 2
        passed(f"Installed {RELEASE}, and stored two games, a config and a setting.")
        install(pi, CHECKOUT)
        assert "ifaddr" in pi.run("/opt/wahoo/bin/pip list")
        pi.reboot()
        page(pi)
        assert kept() == before
        passed("The upgrade keeps them all, and the table code.")
        late_spi(pi)
        hotspot(pi)


def sensors():
    """Not in QEMU, where nothing answers on SPI: real lgpio on this computer, over a stand-in for the kernel."""
    for kind, player in (("press", PressPlayer), ("presence", PresencePlayer)):
        with scratch() as home, on_real_lgpio(home, "--sensors", kind) as (table, pi, _):
            player = player(table, pi)
            player.begin()
            passed(f"By {kind} sensors, on real lgpio over a stand-in for the kernel: {player.finish()}.")


PARTS = {part.__name__: part for part in (game, upgrade, sensors)}

if __name__ == "__main__":
    for name in sys.argv[1:] or PARTS:
        PARTS[name]()
