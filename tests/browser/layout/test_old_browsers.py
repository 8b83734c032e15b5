"""The site works from iOS 15.0 and Chrome 100, which no test can run. So its files may not use what came later."""

import re

import pytest

from tests.processes import ROOT

TOO_NEW = {
    "css": {
        r":has\(": "p:has(a) {}",
        r"@container|container-type|\dcq(w|h|i|b|min|max)\b": "p { top: 5cqw }",
        r"\b(sin|cos|tan|round|mod|color-mix|light-dark|oklch)\(": "p { top: sin(1) }",
        r"[{;]\s*(translate|rotate|scale):": "p { rotate: 1deg }",
        r"@layer|@scope|@property|subgrid|overflow(-[xy])?: clip|\dlh\b": "p { overflow: clip }",
        r"@media[^{]*[<>]": "@media (width < 20rem) {}",
        # The same property in `vh` must come just before, for a browser to fall back on.
        r"(^|[{};])(?![^;{}]*\dvh)[^;{}]*[;{]\s*[\w-]+:[^;{}]*\d[dsl]vh": "p { top: 0; height: 100dvh }",
    },
    "js": {
        r"\.(at|findLast|findLastIndex|toSorted|toReversed|with|requestSubmit|showModal|checkVisibility)\(": "a.at(1)",
        r"structuredClone|Object\.(hasOwn|groupBy)|randomUUID|AbortSignal\.(timeout|any)": "structuredClone(a)",
        r":has\(|\(\?<[=!]|\bstatic \{": "/(?<=a)b/",
    },
    "html": {r"<(dialog|search)\b|<[^<>]*\s(popover|inert)[\s>=]": "<p inert>"},
}
FOLDERS = {"css": "tournaments/static/*", "js": "tournaments/static/*", "html": "templates/**/*"}


@pytest.mark.parametrize("kind", TOO_NEW)
def test_nothing_is_too_new(kind):
    assert all(re.search(pattern, example) for pattern, example in TOO_NEW[kind].items())
    found = [
        f"{path.name}: {match[0][-60:]}"
        for path in ROOT.glob(f"{FOLDERS[kind]}.{kind}")
        for pattern in TOO_NEW[kind]
        for match in re.finditer(pattern, path.read_text())
    ]
    assert not found, "\n".join(found)
