"""What installing and uninstalling do. Each step is safe to repeat."""

import re
import secrets
from pathlib import Path

from hardware.install.system import InstallError, System

HERE = Path(__file__).parent
CHECKOUT = HERE.parents[1]
RELEASES = ("bookworm", "trixie")
PACKAGES = ("python3-venv", "python3-lgpio", "avahi-daemon", "polkitd")
HOTSPOT_PACKAGES = ("network-manager", "dnsmasq-base", "iw")
FILES = {
    "wahoo.service": "/etc/systemd/system/wahoo.service",
    "60-wahoo.rules": "/etc/udev/rules.d/60-wahoo.rules",
    "wahoo-polkit.rules": "/etc/polkit-1/rules.d/60-wahoo.rules",
    "wahoo-user.conf": "/etc/sysusers.d/wahoo.conf",
    "wahoo-wifi.conf": "/etc/NetworkManager/conf.d/60-wahoo.conf",
}
TIMER = "wahoo-hotspot.timer"
HOTSPOT_FILES = {
    "wahoo-hotspot.sh": "/usr/local/libexec/wahoo-hotspot.sh",
    "wahoo-hotspot.service": "/etc/systemd/system/wahoo-hotspot.service",
    TIMER: f"/etc/systemd/system/{TIMER}",
}
VENV, COMMAND, CONFIG, STATE = "/opt/wahoo", "/usr/local/bin/wahoo", "/etc/wahoo/config.toml", "/var/lib/wahoo"
BOOT = "/boot/firmware/config.txt"
AVAHI = "/etc/avahi/avahi-daemon.conf"
HOTSPOT = "/etc/NetworkManager/system-connections/wahoo-hotspot.nmconnection"
_SOURCE = "/var/tmp/wahoo-source"
_OUR_NAME = "# Set by the Wa Hoo installer.\nhost-name=wahoo\n"
_SET_ASIDE = "#before-wahoo "


def install(system: System, hotspot: str | None) -> list[str]:
    """Returns what to tell the builder. `hotspot` is a country, "off", or None to leave it as it is."""
    _check(system)
    wanted = hotspot != "off" if hotspot else system.read(HOTSPOT) is not None
    system.run("apt-get", "update", "-qq")
    # On a first boot, the system's own daily apt job may hold the lock.
    system.run("apt-get", "install", "-y", "-qq", "-oDPkg::Lock::Timeout=600", *PACKAGES, *HOTSPOT_PACKAGES * wanted)
    _program(system)
    for source, name in FILES.items():
        system.write(name, (HERE / source).read_text())
    system.run("systemd-sysusers", FILES["wahoo-user.conf"])
    if system.read(CONFIG) is None:
        system.write(CONFIG, (HERE / "config.toml").read_text())
    system.run("install", "-d", "-o", "wahoo", "-g", "wahoo", "-m", "750", STATE)
    needs_reboot = _spi(system)
    renamed = _name(system)
    notes = _hotspot(system, hotspot) if wanted else []
    if not wanted:
        _remove_hotspot(system)

    # Before the service starts, so that there is one maker of the table code. It also checks the config.
    card = system.run(f"{VENV}/bin/wahoo", "qr", "--config", CONFIG, "--state-dir", STATE, "--url", _address(system))
    system.run("systemctl", "enable", "wahoo", "avahi-daemon")
    system.run_if_live("udevadm", "control", "--reload")
    system.run_if_live("systemctl", "daemon-reload")
    system.run_if_live("systemctl", "restart", "wahoo", *["avahi-daemon"] * renamed)
    if system.live and (number := re.search(r"\d+(\.\d+){3}", system.run("hostname", "-I"))) and number[0] not in card:
        notes.insert(0, f"A phone that cannot find that name can open {_address(system, number[0])}")
    notes += ["On the network this Pi is now wahoo.local, for ssh too."] * renamed
    notes += ["SPI comes on at the next boot: sudo reboot"] * needs_reboot
    return [card.rstrip(), *notes]


def uninstall(system: System) -> list[str]:
    if system.read(FILES["wahoo.service"]) is not None:
        system.run_if_live("systemctl", "stop", "wahoo")
        system.run("systemctl", "disable", "wahoo")
    _remove_hotspot(system)
    for name in (*FILES.values(), COMMAND, VENV):
        system.remove(name)
    if _OUR_NAME in (avahi := system.read(AVAHI) or ""):
        system.write(AVAHI, avahi.replace(_OUR_NAME, "").replace(_SET_ASIDE, ""))
        system.run_if_live("systemctl", "try-restart", "avahi-daemon")
    system.run_if_live("systemctl", "daemon-reload")
    return [f"The games are still in {STATE}, with their user, and the config in {CONFIG}."]


def _check(system: System) -> None:
    release = re.search(r"^VERSION_CODENAME=\"?(\w+)", system.read("/usr/lib/os-release") or "", re.MULTILINE)
    if not release or release[1] not in RELEASES or system.read(BOOT) is None:
        raise InstallError(
            f"This needs Raspberry Pi OS Bookworm or Trixie, with {BOOT}. To play on any computer, use: make run"
        )


def _program(system: System) -> None:
    """Built from a copy inside the root, which a mounted card could not otherwise see."""
    system.remove(_SOURCE)
    for name in ("pyproject.toml", "README.md", "LICENSE", "companion", "firmware"):
        system.copy(CHECKOUT / name, f"{_SOURCE}/{name}")
    # lgpio has to be apt's, as PyPI has none for every Python.
    system.run("/usr/bin/python3", "-m", "venv", "--system-site-packages", VENV)
    system.run(f"{VENV}/bin/python", "-m", "pip", "install", "--quiet", "--prefer-binary", f"{_SOURCE}[flash]")
    system.remove(_SOURCE)
    system.link(COMMAND, f"{VENV}/bin/wahoo")


def _spi(system: System) -> bool:
    """A line counts only outside a section for one model, and the last one wins."""
    text, section, on = system.read(BOOT) or "", "[all]", False
    for line in map(str.strip, text.splitlines()):
        if line.startswith("["):
            section = line
        elif setting := re.match(r"dtparam=(?:.*,)?spi=(\w+)", line):
            on = setting[1] == "on" and (on or section == "[all]")
    return not on and system.write(
        BOOT, f"{text.rstrip()}\n\n[all]\n# For the Wa Hoo table's sensors.\ndtparam=spi=on\n"
    )


def _name(system: System) -> bool:
    text = system.read(AVAHI) or "[server]\n"
    named = re.search(r"^host-name=(.*)", text, re.MULTILINE)
    if (named[1] if named else system.read("/etc/hostname") or "").strip() == "wahoo":
        return False
    text = re.sub(r"^(?=host-name=)", _SET_ASIDE, text, flags=re.MULTILINE)
    return system.write(AVAHI, text.replace("[server]\n", f"[server]\n{_OUR_NAME}", 1))


def _address(system: System, host: str = "wahoo.local") -> str:
    """The web port is the only `port` in a config, and without one the daemon takes 8080."""
    config = system.read(CONFIG) or (HERE / "config.toml").read_text()
    port = re.search(r"^\s*(?:web\.)?port\s*=\s*\"?(\d+)", config, re.MULTILINE | re.IGNORECASE)
    return f"http://{host}" + {"80": ""}.get(number := port[1] if port else "8080", f":{number}")


def _hotspot(system: System, country: str | None) -> list[str]:
    """With no country it is there already, and is only brought up to date."""
    for source, name in HOTSPOT_FILES.items():
        system.write(name, (HERE / source).read_text())
    system.run("systemctl", "enable", TIMER)
    profile = system.read(HOTSPOT) or ""
    if country is None:
        # The builder may have changed its name or password, so only what is missing is added.
        if not re.search(r"^pmf=", profile, re.MULTILINE):
            system.write(HOTSPOT, profile.replace("[wifi-security]\n", "[wifi-security]\npmf=1\n"), 0o600)
        return []
    kept = re.search(r"^psk=(.+)", profile, re.MULTILINE)
    password = kept[1] if kept else "".join(secrets.choice("bcdfghjkmnpqrstvwxz23456789") for _ in range(12))
    system.write(HOTSPOT, (HERE / "hotspot.nmconnection").read_text().replace("PASSWORD", password), 0o600)
    # Wi-Fi stays off until it has a country. Bringing the hotspot up now would cut off whoever is logged in.
    system.run("raspi-config", "nonint", "do_wifi_country", country)
    return [
        "From the next boot, with no known Wi-Fi in reach, the table makes its own: "
        f"join 'Wa Hoo' with the password {password}. The table is then at 10.42.0.1 too."
    ]


def _remove_hotspot(system: System) -> None:
    if system.read(HOTSPOT_FILES[TIMER]) is not None:
        system.run_if_live("systemctl", "stop", TIMER)
        system.run("systemctl", "disable", TIMER)
    for name in (HOTSPOT, *HOTSPOT_FILES.values()):
        system.remove(name)
