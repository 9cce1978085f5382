#!/usr/bin/env python3
"""Checks that each link of the Markdown pages under a folder leads to a file in that folder."""

import re
import sys
from pathlib import Path


def main() -> int:
    root = Path(sys.argv[1]).resolve()
    links = [
        (page, link)
        for page in sorted(root.rglob("*.md"))
        for link in re.findall(
            r"\]\(([^)#:]+)[#)]",
            re.sub(r"```.*?```|`[^`]*`", "", page.read_text(encoding="utf-8"), flags=re.S),
        )
    ]
    faults = []
    for page, link in links:
        target = (page.parent / link).resolve()
        if not target.exists() or not target.is_relative_to(root):
            faults.append(f"{page.relative_to(root)}: the link to {link} leads nowhere")
    print("\n".join(faults) or f"{len(links)} links")
    return 1 if faults or not links else 0


if __name__ == "__main__":
    sys.exit(main())
