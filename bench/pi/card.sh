#!/bin/sh
# Make the emulated Pi's SD card, kernel and device tree in /pi of the Debian root $1. It needs root.
# The card is Debian 13 for arm64, with those parts of Raspberry Pi OS Lite that the installer relies on.
set -eu
DEBIAN=$(realpath "$1")
OUT=$DEBIAN/pi
CARD=$OUT/root
PACKAGES="ca-certificates curl dbus initramfs-tools iproute2 iw libpam-systemd network-manager openssh-server
    python3 sudo systemd-sysv udev wireless-regdb wpasupplicant"

# Debian's package scripts are Arm programs, which QEMU's user mode runs.
if [ ! -e /proc/sys/fs/binfmt_misc/qemu-aarch64 ]; then
    [ -e /usr/lib/binfmt.d/qemu-aarch64.conf ] || sh .ci/apt qemu-user-static
    mountpoint -q /proc/sys/fs/binfmt_misc || mount -t binfmt_misc none /proc/sys/fs/binfmt_misc
    grep -v '^#' /usr/lib/binfmt.d/qemu-aarch64.conf >/proc/sys/fs/binfmt_misc/register
fi
for tool in arch-test:arch-test ssh:openssh-client mke2fs:e2fsprogs; do
    command -v "${tool%:*}" >/dev/null || sh .ci/apt "${tool#*:}"
done

make_root() {
    rm -rf "$OUT"
    mkdir -p "$OUT"
    mmdebstrap --variant=apt --architectures=arm64 --include="$(echo $PACKAGES)" \
        --dpkgopt='path-exclude=/usr/share/doc/*' --dpkgopt='path-exclude=/usr/share/man/*' \
        --customize-hook='sync-in bench/pi/card /' \
        --customize-hook='chroot "$1" apt-get install -y -qq --no-install-recommends linux-image-arm64' \
        --customize-hook='chroot "$1" sh -c "cd /root && apt-get download libpython3.13-dev"' \
        trixie "$CARD"
}

# Plain Debian has no python3-lgpio, so lgpio's own source is built into one, for the installer's apt to find.
package_lgpio() {
    .venv/bin/python -m pip download --quiet --no-deps --no-binary lgpio --dest "$OUT" lgpio==0.2.2.0
    chroot "$DEBIAN" sh -eu <<'END'
cd /pi
dpkg-deb -x root/root/libpython*.deb python
tar xf lgpio-*.tar.gz
cd lgpio-*/
modules=package/usr/lib/python3/dist-packages
mkdir -p $modules package/DEBIAN /pi/root/srv/packages
swig -python -outdir $modules lgpio.i
aarch64-linux-gnu-gcc -shared -fPIC -O2 -w -std=gnu11 -Isrc -I/pi/python/usr/include -I/pi/python/usr/include/python3.13 \
    lgpio_wrap.c src/lg*.c src/rgpiod.c -o $modules/_lgpio.so
printf '%s\n' "Package: python3-lgpio" "Version: 0.2.2" "Architecture: arm64" "Maintainer: none" \
    "Description: lgpio, built from its source" >package/DEBIAN/control
dpkg-deb --build package /pi/root/srv/packages
cd /pi/root/srv/packages
dpkg-scanpackages . >Packages
echo "deb [trusted=yes] file:/srv/packages ./" >/pi/root/etc/apt/sources.list.d/lgpio.list
END
}

# What Raspberry Pi Imager would set: a name, a network, a user with sudo, and SSH.
customise() {
    network=$CARD/etc/NetworkManager/system-connections/home.nmconnection
    printf '[connection]\nid=home\ntype=ethernet\n' >"$network"
    chmod 600 "$network"
    echo wahoo >"$CARD/etc/hostname"
    printf '127.0.0.1 localhost\n::1 localhost\n127.0.1.1 wahoo\n' >"$CARD/etc/hosts"
    chroot "$CARD" sh -ec 'groupadd -r gpio; groupadd -r spi; useradd -m -s /bin/bash builder'
    echo "builder ALL=(ALL) NOPASSWD: ALL" >"$CARD/etc/sudoers.d/builder"
    rm -f "$OUT/key"
    ssh-keygen -q -t ed25519 -N "" -f "$OUT/key"
    install -D -m 644 "$OUT/key.pub" "$CARD/home/builder/.ssh/authorized_keys"
    # It trusts what this computer trusts, so that pip works behind the same proxy.
    cp /etc/ssl/certs/ca-certificates.crt "$CARD/etc/ssl/certs/"
}

# A Pi's own boot loader would add the revision, and act on dtparam=spi=on. QEMU's SPI has no DMA.
device_tree() {
    cp "$CARD"/usr/lib/linux-image-*/broadcom/bcm2837-rpi-3-b.dtb "$OUT/spi-off.dtb"
    chroot "$DEBIAN" sh -eu <<'END'
cd /pi
spi=/soc/spi@7e204000
fdtput -p -t x spi-off.dtb /system linux,revision a02082
cp spi-off.dtb spi-on.dtb
fdtput -t s spi-on.dtb $spi status okay
fdtput -d spi-on.dtb $spi dmas dma-names
fdtput -p -t s spi-on.dtb /aliases spi0 $spi
fdtput -p -t s spi-on.dtb $spi/spidev@0 compatible rohm,dh2228fv
fdtput -t i spi-on.dtb $spi/spidev@0 reg 0
fdtput -t i spi-on.dtb $spi/spidev@0 spi-max-frequency 125000000
END
}

make_root
package_lgpio
customise
device_tree
cp "$CARD"/boot/vmlinuz-* "$OUT/kernel"
cp "$CARD"/boot/initrd.img-* "$OUT/initrd"
mke2fs -q -F -t ext4 -E lazy_itable_init=0 -d "$CARD" "$OUT/card.new" 2G
mv "$OUT/card.new" "$OUT/blank.img"
