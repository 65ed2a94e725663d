#!/bin/sh
# Installs what the browser tests need from the system's packages, unless it is there.
set -u
exec >&2

browser() {
    [ -n "${CHROMIUM:-}" ] && return
    for name in chromium-headless-shell chromium chromium-browser google-chrome; do
        command -v "$name" >/dev/null && return
    done
    return 1
}

offered() { apt-cache show "$1" 2>/dev/null | grep -q '^Package:'; }

wanted=
browser || wanted=chromium
# Every tablet has a narrow typeface, and the tests of what fits on a screen count on one.
fc-list 2>/dev/null | grep -q "Liberation Sans Narrow" || wanted="$wanted fonts-liberation fonts-dejavu-core"

if [ -n "$wanted" ] && command -v apt-get >/dev/null; then
    as_root=
    [ "$(id -u)" = 0 ] || as_root="sudo -n"
    $as_root apt-get update -qq
    # Newer Debian keeps the narrow face in a package of its own.
    if offered fonts-liberation-sans-narrow; then wanted="$wanted fonts-liberation-sans-narrow"; fi
    # Without a browser's windows round the pages, the tests take far less CPU.
    if offered chromium-headless-shell; then
        wanted=$(echo "$wanted" | sed 's/^chromium/&-headless-shell/')
    fi
    echo "Installing with apt-get, for the browser tests: $wanted"
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $wanted >/dev/null
fi
browser && exit 0
echo "NO CHROMIUM: the browser tests can't run. Install it, or set CHROMIUM to its path."
[ -z "${CI:-}" ]
