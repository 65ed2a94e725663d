#!/bin/sh
# Installs what tests/engines needs, unless it is there: WebKitGTK and Firefox with their drivers,
# and MDN's compatibility data. What can't be had is skipped, so this fails only if CI is set.
set -u
cd "$(dirname "$0")/.."
exec >&2
PATH="$PATH:$PWD/.venv/geckodriver/bin"
has() { command -v "$1" >/dev/null; }

from_system() {
    wanted=
    has WebKitWebDriver || wanted="$wanted webkit2gtk-driver"
    has Xvfb || wanted="$wanted xvfb"
    has firefox-esr || has firefox || wanted="$wanted firefox-esr"
    has npm || wanted="$wanted npm"
    [ -z "$wanted" ] && return
    has apt-get || return
    if [ "$(id -u)" = 0 ]; then as_root=; else as_root="sudo -n"; fi
    echo "engines: installing from the system's packages:$wanted"
    $as_root apt-get update -qq && $as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends $wanted >/dev/null
}

# Debian has no geckodriver.
from_conda_forge() {
    for tool in micromamba mamba conda; do
        if has geckodriver || ! has "$tool"; then continue; fi
        echo "engines: installing geckodriver from conda-forge into .venv/geckodriver, with $tool"
        rm -rf .venv/geckodriver
        "$tool" create -y -q -p "$PWD/.venv/geckodriver" --override-channels -c conda-forge geckodriver
    done
    has geckodriver || { echo "engines: put geckodriver on PATH, or install micromamba."; false; }
}

from_npm() {
    packages="@mdn/browser-compat-data@8.1.9 acorn@8.19.0 css-tree@3.2.1"
    [ "$(cat .venv/compat/installed 2>/dev/null)" = "$packages" ] && return
    npm install --loglevel error --ignore-scripts --no-audit --no-fund --prefix .venv/compat $packages &&
        echo "$packages" >.venv/compat/installed
}

whole=true
for source in from_system from_conda_forge from_npm; do $source || whole=false; done
$whole || {
    echo "engines: not all is to be had here, so SOME OF tests/engines WILL BE SKIPPED."
    [ -z "${CI:-}" ]
}
