#!/usr/bin/env python3
"""Checks README.md and docs/*.md against the product.

In a ```console block, each "$ " line is run, from a stand-in for the project's
root, and must succeed and print the lines below it. "..." stands for any text.
A block after <!-- from PATH --> must be a part of that file.
"""

import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

SOURCE = Path(os.environ["SOURCE_DIR"])
BUILD = Path(os.environ["BUILD_DIR"])
BLOCK = re.compile(r"(?:<!-- from (\S+) -->\n)?^```(\w*)\n(.*?)^```", re.M | re.S)
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.M)


def squeeze(text: str) -> str:
    return " ".join(text.split())


def check_session(session: str, root: Path) -> Iterator[str]:
    for command, expected in COMMAND.findall(session):
        print("$", command, flush=True)
        done = subprocess.run(
            ["bash", "-euo", "pipefail", "-c", command],
            cwd=root,
            env={**os.environ, "SPIRV_DIRECT_BUILD": str(root / "build")},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            check=False,
        )
        pattern = ".*".join(re.escape(part.strip()) for part in squeeze(expected).split("..."))
        if done.returncode != 0 or (expected and not re.fullmatch(pattern, squeeze(done.stdout))):
            yield f"`{command}` exited with {done.returncode} and printed:\n{done.stdout}"


def check_page(page: Path, root: Path) -> Iterator[str]:
    text = page.read_text(encoding="utf-8")
    for origin, language, body in BLOCK.findall(text):
        if origin and squeeze(body) not in squeeze((SOURCE / origin).read_text(encoding="utf-8")):
            yield f"a block differs from {origin}"
        if language == "console":
            yield from check_session(body, root)


def make_root(root: Path) -> None:
    """Links to the project's folders, so that what commands write stays out of it."""
    for name in ("examples", "scripts", "shaders", "test"):
        (root / name).symlink_to(SOURCE / name)
    (root / "build").mkdir()
    for entry in BUILD.iterdir():
        if entry.name != "out":
            (root / "build" / entry.name).symlink_to(entry)


def main() -> int:
    faults = []
    for page in [SOURCE / "README.md", *sorted(SOURCE.glob("docs/*.md"))]:
        with tempfile.TemporaryDirectory() as root:
            make_root(Path(root))
            faults += [f"{page.name}: {fault}" for fault in check_page(page, Path(root))]
    print("\n".join(faults))
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
