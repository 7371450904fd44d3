#!/bin/sh
# Build Debian's MicroPython for the Pico, as /pico/micropython.uf2 in the Debian root $1. It needs root.
set -eu
chroot "$1" sh -eu <<'END'
rm -rf /pico
mkdir /pico
cd /pico
sed -n 's/^deb /deb-src /p' /etc/apt/sources.list >/etc/apt/sources.list.d/source.list
apt-get update -qq
apt-get source -qq micropython
cd micropython-*/

# The source package comes without its submodules, and the build knows each by its README.
for name in pico-sdk tinyusb; do
    rm -rf lib/$name
    cp -rL /usr/src/$name lib/$name
done
touch lib/pico-sdk/README.md lib/tinyusb/README.rst lib/micropython-lib/README.md

# Nor is there a TLS library for Arm, or any module to freeze but the port's own.
cd ports/rp2
sed -i '/mbedtls/Id' CMakeLists.txt
sed -i -E 's/(#define MICROPY_(SSL_MBEDTLS|PY_HASHLIB_SHA1|PY_CRYPTOLIB|PY_SSL) +)\(.*\)/\1(0)/' mpconfigport.h
echo 'freeze("$(PORT_DIR)/modules")' >boards/manifest.py
make -s -j"$(nproc)" -C ../../mpy-cross
make -s -j"$(nproc)"
cp build-RPI_PICO/firmware.uf2 /pico/micropython.uf2
END
