"""The pages use nothing that Safari 15.0 lacks. The versions are from MDN's browser-compat-data.

Allowed, since a page only looks plainer without them: accent-color, overflow-wrap: anywhere,
overscroll-behavior, scrollbar-width, focus({preventScroll}) and <details name>.
"""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SELECTORS = {
    r":has\(|:focus-visible|::backdrop": 15.4,
    r":modal\b": 15.6,
    r":dir\(": 16.4,
    r":user-(in)?valid": 16.5,
}
TOO_NEW = {
    "js": SELECTORS
    | {
        r"\.(at|findLast|findLastIndex|showModal)\(|\.submitter\b|Object\.hasOwn\(": 15.4,
        r"structuredClone|BroadcastChannel|randomUUID|navigator\.locks": 15.4,
        r"\binert\b": 15.5,
        r"\.(requestSubmit|toSorted|toReversed|toSpliced|with|showPicker)\(": 16,
        r"AbortSignal\.timeout": 16,
        r"\(\?<[=!]|\bstatic \{|fromAsync|OffscreenCanvas|wakeLock\.|userActivation": 16.4,
        r"\.(union|intersection|difference|isSubsetOf)\(|URL\.canParse|Popover\(": 17,
        r"\.groupBy\(|withResolvers|checkVisibility|AbortSignal\.any": 17.4,
        r"startViewTransition|URL\.parse\(": 18,
        r"\.(keys|values|entries)\(\)\.(map|filter|find|some|every|toArray)\(": 18.4,
    },
    "css": SELECTORS
    | {
        r"\d[dsl]v(h|w|min|max)\b|@layer|[ ;{]contain:|\b(oklch|oklab)\(": 15.4,
        r"@container|container-type|\dcq(w|h|i|b|min|max)\b|subgrid|overflow(-.)?: clip": 16,
        r"color-mix\(": 16.2,
        r"@media[^{]*[<>]|\dr?lh\b|@property": 16.4,
        r"(?m)^\s*&|[{;] *&": 16.5,
        r"light-dark\(|text-wrap:|@starting-style": 17.5,
    },
    "html": {
        r"<dialog": 15.4,
        r"<[^>]* inert\b": 15.5,
        r"importmap": 16.4,
        r" popover|<search": 17,
    },
}


@pytest.mark.parametrize("kind", TOO_NEW)
def test_nothing_is_newer_than_safari_15(kind):
    files = [path for top in ("web", "companion") for path in (ROOT / top).rglob(f"*.{kind}")]
    assert len(files) > 10
    assert [
        f"{path.relative_to(ROOT)}: {found[0]} needs Safari {version}"
        for path in files
        for pattern, version in TOO_NEW[kind].items()
        if (found := re.search(pattern, path.read_text()))
    ] == []
