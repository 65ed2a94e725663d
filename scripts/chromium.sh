#!/bin/sh
# Installs Chromium from the system's packages, for the browser tests, unless it is there.
set -u
exec >&2
found() { [ -n "${CHROMIUM:-}" ] || command -v chromium || command -v chromium-browser || command -v google-chrome; }
found >/dev/null && exit 0

as_root=
[ "$(id -u)" = 0 ] || as_root="sudo -n"
if command -v apt-get >/dev/null; then
    echo "Installing Chromium with apt-get, for the browser tests."
    $as_root apt-get update -qq &&
        $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
            chromium fonts-dejavu-core >/dev/null
fi
found >/dev/null && exit 0
echo "NO CHROMIUM: the browser tests can't run. Install it, or set CHROMIUM to its path."
[ -z "${CI:-}" ]
