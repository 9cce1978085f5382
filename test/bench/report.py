"""Writes the figures as Markdown."""

from collections.abc import Sequence
from pathlib import Path

from bench.figures import Section
from bench.tools import Failure

BEGIN = "<!-- scripts/bench --update-docs writes from here: {} -->"
END = "<!-- to here -->"


def table(columns: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(columns, *rows)]
    lines = [columns, ["-" * width for width in widths], *rows]
    return "\n".join(
        "| " + " | ".join(cell.ljust(width) for cell, width in zip(line, widths)) + " |"
        for line in lines)


def details(section: Section) -> str:
    return f"### {section.title}\n\n{section.caption}\n\n{table(section.columns, section.rows)}"


def targets(sections: Sequence[Section]) -> str:
    return table(["What", "Target", "Measured", "Holds"], [
        [target.what, target.goal, target.measured, "yes" if target.holds else "**no**"]
        for section in sections for target in section.targets])


def replace_figures(page: Path, block: str, paragraphs: Sequence[str]) -> None:
    before, begin, rest = page.read_text(encoding="utf-8").partition(BEGIN.format(block))
    _, end, after = rest.partition(END)
    if not begin or not end:
        raise Failure(f"{page} lacks the lines {BEGIN.format(block)} and {END}")
    page.write_text("\n\n".join([before + begin, *paragraphs, end + after]), encoding="utf-8")
