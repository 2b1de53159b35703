#!/usr/bin/env python3
"""Prints the library's public items, one a line, from the pages that `cargo doc` has written.

`.ci/run` compares this with tests/data/api.txt. A line that goes or changes there may break a user's program.
"""

import html
import os
import re
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PAGES = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")) / "doc/mastermind_lab"

DECLARATION = re.compile(r'<pre class="rust item-decl">(.*?)</pre>', re.DOTALL)
MEMBER = re.compile(r'<h[34] class="code-header">(.*?)</h[34]>', re.DOTALL)
THREAD_SAFETY = re.compile(r"impl(<.*>)? (Send|Sync) for")


def plain(markup: str) -> str:
    markup = re.sub(r"<summary.*?</summary>", "", markup).replace("<div", " <div").replace("</div>", " ")
    markup = re.sub(r'<a [^>]*title="type std::io::[^>]*>', "io::", markup)
    text = " ".join(html.unescape(re.sub(r"<[^>]*>|ⓘ", "", markup)).split())
    return text.replace("( ", "(").replace(", )", ")")


def items(page: str) -> Iterator[str]:
    page = page.split('id="blanket-implementations"')[0]
    page, _, automatic = page.partition('id="synthetic-implementations"')
    own, _, traits = page.partition('id="trait-implementations"')
    yield from map(plain, DECLARATION.findall(own))
    yield from (member for member in map(plain, MEMBER.findall(own)) if member.startswith("pub "))
    yield from (member for member in map(plain, MEMBER.findall(traits)) if member.startswith("impl"))
    yield from (member for member in map(plain, MEMBER.findall(automatic)) if THREAD_SAFETY.match(member))


def main() -> None:
    for path in sorted(PAGES.glob("*.*.html"), key=lambda path: path.name.split(".")[1]):
        declaration, *members = items(path.read_text(encoding="utf-8"))
        print(declaration)
        for member in sorted(member for member in members if "Structural" not in member):
            print(f"    {member}")


if __name__ == "__main__":
    main()
