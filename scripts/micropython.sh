#!/bin/sh
# Makes sure that the firmware's tests have a MicroPython: on PATH, or in .venv/micropython.
# Where none can be had they skip, so this fails only if CI is set.
set -eu
cd "$(dirname "$0")/.."
prefix="$PWD/.venv/micropython"

say() { echo "micropython: $*" >&2; }

# Some builds lack a module that the firmware needs.
usable() {
    "$1" -c 'import binascii, os, select; binascii.crc32(os.urandom(1)); select.poll()' \
        >/dev/null 2>&1
}

found() { usable "$prefix/bin/micropython" || usable micropython; }

from_system() {
    command -v apt-get >/dev/null || return 1
    apt-cache policy micropython 2>/dev/null | grep -q 'Candidate: [0-9]' || return 1
    if [ "$(id -u)" = 0 ]; then as_root=; else as_root="sudo -n"; fi
    say "installing it from the system's packages"
    $as_root apt-get install -y -qq micropython >&2 && found
}

from_conda_forge() {
    for tool in micromamba mamba conda; do
        command -v "$tool" >/dev/null || continue
        say "installing it from conda-forge into .venv/micropython, with $tool"
        rm -rf "$prefix"
        "$tool" create -y -q -p "$prefix" --override-channels -c conda-forge \
            'micropython>=1.24' >&2 && found && return 0
    done
    return 1
}

found || from_system || from_conda_forge || {
    say "not to be had here, so THE FIRMWARE'S TESTS WILL BE SKIPPED."
    say "Put micropython on PATH, or install micromamba, mamba or conda, and run this again."
    [ -z "${CI:-}" ]
}
