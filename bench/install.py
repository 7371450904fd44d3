"""The installer, for real, on a scratch Debian root. As root: python -m bench.install ROOT

Make ROOT with: debootstrap --variant=minbase --include=systemd,python3,ca-certificates RELEASE ROOT
RELEASE is bookworm or trixie. Plain Debian has no python3-lgpio or raspi-config, so empty ones stand in for them.
No service is started.
"""

import subprocess
import sys
from pathlib import Path

from hardware.install import steps
from hardware.install.__main__ import main as installer

STAND_IN = "Package: python3-lgpio\nVersion: 0\nArchitecture: all\nMaintainer: none\nDescription: stand-in\n"


def main(root):
    root = Path(root).resolve()
    assert root != Path("/")

    def inside(*command, **options):
        return subprocess.run(["chroot", *options.pop("as_user", ()), root, *command], check=True, **options)

    for name, text in {
        "tmp/lgpio/DEBIAN/control": STAND_IN,
        steps.BOOT: "",
        "usr/sbin/policy-rc.d": "#!/bin/sh\nexit 101\n",
        "usr/bin/raspi-config": "#!/bin/sh\n",
    }.items():
        (path := root / name.lstrip("/")).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        path.chmod(0o755 if text.startswith("#!") else 0o644)
    inside("sh", "-c", "dpkg-deb -b /tmp/lgpio /tmp/lgpio.deb && dpkg -i /tmp/lgpio.deb")

    assert installer(["--root", str(root)]) == 0
    state = root / steps.STATE.lstrip("/")
    code = (state / "table-code").read_text()
    assert (state / "table-code").stat().st_uid == state.stat().st_uid != 0
    assert installer(["--root", str(root), "--hotspot", "GB"]) == 0
    timer = root / "etc/systemd/system/timers.target.wants" / steps.TIMER
    assert timer.is_symlink()
    # NetworkManager's own parser, which needs no daemon.
    profile = (root / steps.HOTSPOT.lstrip("/")).read_text()
    inside("nmcli", "--offline", "connection", "modify", input=profile, text=True, stdout=subprocess.DEVNULL)
    groups = inside("id", "-nG", "wahoo", capture_output=True, text=True).stdout.split()
    assert set(groups) == {"wahoo", "gpio", "spi", "dialout"}
    assert (root / "etc/systemd/system/multi-user.target.wants/wahoo.service").is_symlink()
    subprocess.run(
        ["systemd-analyze", "verify", f"--root={root}", "--recursive-errors=no", "wahoo.service", steps.TIMER],
        check=True,
    )
    inside(
        "wahoo",
        "moves",
        "--position",
        "red:B,B,B,B blue:B,B,B,B",
        "--turn",
        "red",
        "--roll",
        "6",
        as_user=["--userspec=wahoo"],
    )

    assert installer(["--root", str(root), "--uninstall"]) == 0
    assert not (root / "opt/wahoo").exists()
    assert not timer.is_symlink()
    assert (state / "table-code").read_text() == code
    print("Installed, upgraded and uninstalled.")


if __name__ == "__main__":
    main(*sys.argv[1:])
