#!/bin/sh
# Makes sure that the long tests of RTSP have MediaMTX and FFmpeg: on PATH, or in .venv/rtsp.
# Where they can't be had the tests skip, so this fails only if CI is set.
set -eu
cd "$(dirname "$0")/.."
prefix="$PWD/.venv/rtsp"

missing=
for program in mediamtx ffmpeg; do
    PATH="$prefix/bin:$PATH" command -v $program >/dev/null || missing="$missing $program"
done
[ -n "$missing" ] || exit 0

if [ -d "$prefix/conda-meta" ]; then verb=install; else verb=create; fi
for tool in micromamba mamba conda; do
    command -v "$tool" >/dev/null || continue
    echo "rtsp: installing$missing from conda-forge into .venv/rtsp, with $tool" >&2
    "$tool" $verb -y -q -p "$prefix" --override-channels -c conda-forge $missing >&2 && exit 0
done
echo "rtsp: no$missing to be had here, so THE TESTS OF RTSP WILL BE SKIPPED." >&2
echo "rtsp: Put that on PATH, or install micromamba, mamba or conda, and run this again." >&2
[ -z "${CI:-}" ]
