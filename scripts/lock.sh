#!/bin/sh
# Rewrites requirements/*.lock from pyproject.toml. Needs uv. Pass --upgrade for newer versions.
set -eu
cd "$(dirname "$0")/.."
lock() { uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate pyproject.toml "$@"; }
lock -o requirements/run.lock "$@"
lock --extra dev -c requirements/run.lock -o requirements/dev.lock "$@"
