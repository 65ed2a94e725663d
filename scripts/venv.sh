#!/bin/sh
# Makes .venv hold this checkout and requirements/$1.lock. Does nothing if it does already.
set -eu
cd "$(dirname "$0")/.."
exec >&2

stamp=".venv/$1.installed"
wanted=$({ pwd -P; cat pyproject.toml "requirements/$1.lock"; } | cksum)
if [ -x .venv/bin/python ] && [ "$(cat "$stamp" 2>/dev/null)" = "$wanted" ]; then
    exit 0
fi

# Not `uname`: 32-bit Pi OS boots a 64-bit kernel on a Pi 4 or 5.
if [ "$(getconf LONG_BIT 2>/dev/null)" = 32 ]; then
    echo "This system is 32-bit, and NumPy and OpenCV come ready-made only for 64-bit ones."
    echo "On a Pi 4 or 5, write Raspberry Pi OS (64-bit) to the card with Raspberry Pi Imager."
    exit 2
fi

python=
for candidate in "${PYTHON:-python3}" python3.13 python3.12 python3.11; do
    if "$candidate" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
        python=$candidate
        break
    fi
done
if [ -z "$python" ]; then
    echo "The companion needs Python 3.11 or newer, and none was found. Set PYTHON to one."
    exit 2
fi

echo "Setting up .venv from requirements/$1.lock. This takes a minute, once."
# On a Pi, lgpio comes from the system's packages.
system=
if grep -qs "Raspberry Pi" /proc/device-tree/model; then system=--system-site-packages; fi
if ! "$python" -m venv $system .venv; then
    echo "Python could not make a venv. On Debian or Ubuntu: sudo apt install python3-venv"
    exit 2
fi
# The tools' modules are many and few of them are used, so they are compiled as they come up.
lazily=
if [ "$1" = dev ]; then lazily=--no-compile; fi
.venv/bin/python -m pip install --quiet --disable-pip-version-check $lazily -r "requirements/$1.lock"
.venv/bin/python -m pip install --quiet --disable-pip-version-check --no-deps --editable .
if [ "$1" = run ]; then
    .venv/bin/companion cards get-reader ||
        echo "All else works. To try again: ./run cards get-reader"
fi
# Else a power cut could keep the stamp, and lose what it stands for.
[ -z "$system" ] || sync
echo "$wanted" >"$stamp"
