"""Draws each shader's gain over stock -O as an SVG bar chart."""

import math
from collections.abc import Sequence
from xml.etree import ElementTree

from bench.figures import Section

NAMES_WIDTH = 210
PANEL_WIDTH = 230
VALUE_WIDTH = 60
ROW_HEIGHT = 18
TOP = 58
BETTER, WORSE, RULE = "#2a78b5", "#c9502b", "#777777"


def add(svg: ElementTree.Element, tag: str, text: str = "", **attributes: float | str) -> None:
    values = {name.replace("_", "-"): f"{value:.1f}" if isinstance(value, float) else str(value)
              for name, value in attributes.items()}
    ElementTree.SubElement(svg, tag, values).text = text


def draw_panel(svg: ElementTree.Element, panels: Sequence[Section], number: int,
               names: Sequence[str]) -> None:
    """All panels share one logarithmic scale, so that half and twice are bars of one length."""
    section, left = panels[number], NAMES_WIDTH + number * PANEL_WIDTH
    logs = {row: math.log2(section.gains[name])
            for row, name in enumerate(names) if name in section.gains}
    every = [math.log2(gain) for panel in panels for gain in panel.gains.values()]
    low, high = min(0.0, *every), max(1.0, *every)
    scale = (PANEL_WIDTH - VALUE_WIDTH) / (high - low)
    parity = left - low * scale
    add(svg, "text", section.title, x=left, y=TOP - 12, font_weight="bold")
    for row, log in logs.items():
        top = TOP + row * ROW_HEIGHT
        add(svg, "rect", x=parity + min(log, 0) * scale, y=top + 3, width=abs(log) * scale,
            height=ROW_HEIGHT - 6, fill=BETTER if log >= 0 else WORSE)
        add(svg, "text", f"{2 ** log:.2f}×", x=parity + max(log, 0) * scale + 5, y=top + 13)
    add(svg, "line", x1=parity, x2=parity, y1=TOP, y2=TOP + len(names) * ROW_HEIGHT, stroke=RULE)


def draw(panels: Sequence[Section]) -> str:
    best = {name: max(panel.gains.get(name, 0) for panel in panels)
            for section in panels for name in section.gains}
    names = sorted(best, key=lambda name: -best[name])
    width = NAMES_WIDTH + max(len(panels), 2) * PANEL_WIDTH
    height = TOP + (len(names) + 1) * ROW_HEIGHT
    svg = ElementTree.Element("svg", {
        "xmlns": "http://www.w3.org/2000/svg", "width": str(width), "height": str(height),
        "font-family": "sans-serif", "font-size": "12"})
    add(svg, "rect", width=width, height=height, fill="white")
    add(svg, "text", "Stock -O divided by --direct-O (logarithmic; longer is better)",
        x=10, y=20, font_size=14)
    for row, name in enumerate(names):
        add(svg, "text", name, x=NAMES_WIDTH - 12, y=TOP + row * ROW_HEIGHT + 13, text_anchor="end")
    for number in range(len(panels)):
        draw_panel(svg, panels, number, names)
    ElementTree.indent(svg)
    return ElementTree.tostring(svg, encoding="unicode") + "\n"
