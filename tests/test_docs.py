"""Every relative link and picture in the Markdown files leads to a file, and every anchor to a heading."""

import re
from itertools import pairwise
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])


def parse(page):
    return MarkdownIt().enable("table").parse(page.read_text("utf-8"))


def anchors(page):
    """The ids that GitHub gives to the page's headings."""
    titles = (text.content for opening, text in pairwise(parse(page)) if opening.type == "heading_open")
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def broken_links(page):
    inline = (token for block in parse(page) for token in block.children or ())
    for link in filter(None, (token.attrGet("href") or token.attrGet("src") for token in inline)):
        url = urlsplit(link)
        if url.scheme:
            continue
        target = page.parent / unquote(url.path) if url.path else page
        if not target.exists() or (url.fragment and unquote(url.fragment) not in anchors(target)):
            yield link


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_resolves(page):
    assert list(broken_links(page)) == []


def test_a_missing_file_picture_or_heading_is_found(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(
        "# Who's here\n\n[a](#whos-here) [b](page.md#whos-here) [c](https://example.org/#x) `[d](code.md)`\n\n"
        "[e](gone.md) ![f](gone.png) [g](page.md#comment)\n\n```sh\n# comment\n```\n"
    )
    assert list(broken_links(page)) == ["gone.md", "gone.png", "page.md#comment"]
