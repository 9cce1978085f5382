"""What each part of the benchmark hands to the report."""

from collections.abc import Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Target:
    what: str
    goal: str
    measured: str
    holds: bool


def at_most(what: str, limit: float, ratio: float, digits: int = 2) -> Target:
    return Target(what, f"at most {limit:g}×", f"{ratio:.{digits}f}×", ratio <= limit)


def at_least(what: str, limit: float, ratio: float) -> Target:
    return Target(what, f"at least {limit:g}×", f"{ratio:.2f}×", ratio >= limit)


def none_of(what: str, offenders: Sequence[str]) -> Target:
    return Target(what, "none", ", ".join(offenders) or "none", not offenders)


@dataclass
class Section:
    title: str
    caption: str
    columns: Sequence[str]
    rows: list[Sequence[str]] = field(default_factory=list)
    targets: list[Target] = field(default_factory=list)
    # Runs of ours that failed. They fail the benchmark, once the rest is printed.
    failures: list[str] = field(default_factory=list)
    # Lines about single modules. They are printed, and kept out of the docs.
    notes: list[str] = field(default_factory=list)
    # For the chart: how many times better than stock each shader is.
    gains: dict[str, float] = field(default_factory=dict)
