#!/bin/sh
# Makes sure that the Bluetooth dice's tests have a dbus-daemon, to run a bus of their own.
# Where none can be had they skip, so this fails only if CI is set.
set -eu
command -v dbus-daemon >/dev/null && exit 0
if [ "$(id -u)" = 0 ]; then as_root=; else as_root="sudo -n"; fi
echo "dbus: installing dbus-daemon from the system's packages" >&2
install() { $as_root apt-get install -y -qq --no-install-recommends dbus-daemon >&2; }
install || { $as_root apt-get update -qq >&2 && install; } || {
    echo "dbus: not to be had here, so THE BLUETOOTH DICE'S TESTS WILL BE SKIPPED." >&2
    [ -z "${CI:-}" ]
}
