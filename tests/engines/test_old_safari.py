"""The pages use nothing that the manual's oldest Safari lacks, by MDN's browser-compat-data."""

import json
import os
import re
import subprocess
from pathlib import Path

from tests.engines.browsers import ROOT, missing, program

(OLDEST,) = re.findall(r"written for Safari\s(\d+)", (ROOT / "docs/tablet.md").read_text("utf-8"))

DONE_WITHOUT = {
    ".wakeLock": "asked for with ?., and a film stands in",
    ".isComposing": "wrong only for the Enter that ends a composition, which then moves on",
    ".command": "a field of ours",
    "focus({preventScroll})": "the page scrolls to the focus",
    "overflow-anchor": "turns off what Safari doesn't do",
    "overscroll-behavior": "the page scrolls on behind a sheet",
    "accent-color": "a tick is in the system's colour",
    "outline": "its corners are square",
    "cursor": "for a mouse",
    "resize": "for a mouse",
    ":-moz-progress-bar": "for Firefox, in a rule of its own",
    "<details name>": "a script closes the others too",
    "<img loading>": "the pictures load at once",
    "<link rel=icon>": "a tab has no icon",
    "<style nonce>": "the policy has honoured it since Safari 10; only hiding it is new",
}

TOO_NEW = [
    ("js", "list.at(-1); const own = { at: 1 }", ".at"),
    ("js", "form?.requestSubmit()", ".requestSubmit"),
    ("js", "const send = ({ submitter }) => submitter", ".submitter"),
    ("js", "main.inert = true", ".inert"),
    ("js", "Object.groupBy(list, key)", ".groupBy"),
    ("js", "URL.parse(text)", ".parse"),
    ("js", "map.values().filter(Boolean)", ".filter"),
    ("js", "structuredClone(state)", "structuredClone"),
    ("js", "addEventListener('scrollend', stop)", "onscrollend"),
    ("js", "each.matches(`li:has(${inner})`)", ":has"),
    ("js", "text.split(/(?<=,)/)", "lookbehind"),
    ("js", "class Pile { static {} }", "Unexpected token (1:20)"),
    ("css", "li:focus-visible { top: 0 }", ":focus-visible"),
    ("css", "li { height: 100dvh }", "dvh"),
    ("css", "li { --ink: color-mix(in srgb, red, blue) }", "color-mix()"),
    ("css", "li { overflow: clip }", "overflow: clip"),
    ("css", "li { appearance: none }", "appearance"),
    ("css", "li { & b { top: 0 } }", "nesting"),
    ("css", "@layer base { li { top: 0 } }", "@layer"),
    ("css", "@media (width < 9px) { li { top: 0 } }", "@media (a < b)"),
    ("html", "<dialog>", "<dialog>"),
    ("html", '<p id="{{ a > b }}" {{ "inert" if over }}>', "<p inert>"),
    ("html", '<script type="importmap">', "<script type=importmap>"),
    ("html", "<style>li { text-wrap: balance }</style>", "text-wrap"),
]


def too_new(files, version=OLDEST):
    """For each file, the features."""
    modules = ROOT / ".venv/compat/node_modules"
    if not modules.exists():
        missing("browser-compat-data")
    command = [program("node"), Path(__file__).with_name("too_new.js"), version, *files]
    return json.loads(subprocess.check_output(command, env=os.environ | {"NODE_PATH": modules}))


def test_the_pages_need_nothing_newer():
    files = [
        path
        for top in ("web", "companion", "examples")
        for kind in ("js", "css", "html", "svg")
        for path in (ROOT / top).rglob(f"*.{kind}")
    ]
    faults, excused = [], set()
    for path, features in zip(files, too_new(files), strict=True):
        for feature in features:
            if (name := feature.partition(": ")[0]) in DONE_WITHOUT:
                excused.add(name)
            else:
                faults.append(f"{path.relative_to(ROOT)}: {feature}")
    assert faults == [], f"Safari {OLDEST} lacks these"
    assert excused == set(DONE_WITHOUT)


def test_each_kind_of_newer_feature_is_caught(tmp_path):
    files = [tmp_path / f"{number}.{kind}" for number, (kind, *_) in enumerate(TOO_NEW)]
    for path, (_, text, _) in zip(files, TOO_NEW, strict=True):
        path.write_text(text)
    assert [found[:1] for found in too_new(files)] == [[feature] for *_, feature in TOO_NEW]
    assert too_new(files[:2], "15.4") == [[], [".requestSubmit"]]
