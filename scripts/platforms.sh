#!/bin/sh
# Type-checks the product as Windows and macOS would see it. Run ./test once first, for .venv.
set -eu
cd "$(dirname "$0")/.."
for platform in win32 darwin; do
    .venv/bin/mypy --platform $platform --cache-dir ".venv/mypy-$platform" companion vision web
done
