"""How good the optimized shaders are: timed on a device, and compiled for an AMD GPU."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import geometric_mean

from bench.counts import Report, count_on_amd
from bench.figures import Section, at_least, at_most, none_of
from bench.tools import ROOT, RUNNER, WORK, Command, Failure, Toolchain, direct, run

CASES = ROOT / "test" / "cases"
JOB = ["--groups", "512", "--words", str(1 << 19)]
# From Vulkan 1.2, glslang copies with OpCopyLogical, and stock -O keeps different copies.
ENVIRONMENTS = {"Vulkan 1.1": "vulkan1.1", "Vulkan 1.3": "vulkan1.3"}
DRIVER_SETTINGS = {
    # A cached pipeline takes no time to build.
    "MESA_SHADER_CACHE_DISABLE": "true",
    "__GL_SHADER_DISK_CACHE": "0",
    # On all cores, lavapipe's time depends on what else the machine does.
    "LP_NUM_THREADS": "1",
}
# One module timed twice differs by about this much.
TIME_NOISE = 1.15
# The same code, scheduled another way, differs by about this much.
INSTRUCTION_NOISE = 1.05

Figures = Mapping[str, float]


@dataclass(frozen=True)
class Contest:
    name: str
    run_options: Sequence[str]
    # After --direct-O; after stock -O; and, if there is one, the twin after stock -O.
    modules: Sequence[Path]


@dataclass(frozen=True)
class Driver:
    environment: Mapping[str, str]
    device: str = ""

    def ask(self, command: str, *arguments: str | Path) -> str:
        return run([RUNNER, command, "--device", self.device, *arguments],
                   {**self.environment, **DRIVER_SETTINGS})

    def name(self) -> str:
        return self.ask("device").strip()

    def time(self, contest: Contest) -> list[Figures]:
        """The figures of each module."""
        figures: dict[str, dict[str, float]] = defaultdict(dict)
        for line in self.ask("time", *contest.run_options, *JOB, *contest.modules).splitlines():
            module, key, value = line.split("\t")
            figures[module][key] = float(value)
        return [figures[str(module)] for module in contest.modules]


def prepare(toolchain: Toolchain, vulkan: str, with_twins: bool) -> Iterator[Contest]:
    """The shaders in shaders/, and the reported copies that have a twin.

    `vulkan` is a key of ENVIRONMENTS. A case for a later version is left out. So is one for an
    earlier version, if it or its twin is assembly.
    """
    env = ENVIRONMENTS[vulkan]
    stock: Command = [toolchain.peer, "-O"]
    cases = sorted(CASES.glob("shaders/*.case"))
    if not cases:
        raise Failure(f"{CASES / 'shaders'} holds no case")
    if with_twins:
        cases += sorted(CASES.glob("reports/*"))
    for case in cases:
        header = dict(re.findall(r"^(?://|;) ([a-z-]+): (.*)$", case.read_text(), re.M))
        if header.get("expect") != "no-copy":
            continue
        source = case.parent / header.get("source", case.name)
        entries = [(source, direct("--direct-O")), (source, stock)]
        entries += [(twin, stock) for twin in case.parent.glob(f"{case.stem}.ref.*")]
        written_for = header["env"].split()[0]
        has_assembly = any(text.suffix == ".spvasm" for text, _ in entries)
        if written_for > env or (has_assembly and written_for != env):
            continue
        modules = []
        for number, (text, optimizer) in enumerate(entries):
            module = toolchain.compile(text, env, WORK / f"{case.stem}.{env}.{number}.spv")
            run([*optimizer, f"--target-env={env}", module, "-o", module])
            modules.append(module)
        # A case's runs probe odd specializations; a shader's run gives it fitting data.
        options = header["run"].split() if "source" in header else []
        yield Contest(case.stem, options, modules)


def cells(figures: Sequence[Figures], key: str, digits: int) -> str:
    return " / ".join(f"{one[key]:.{digits}f}" for one in figures)


def over_twins(results: Mapping[str, Sequence[Figures]], key: str) -> float | None:
    ratios = [figures[0][key] / figures[2][key] for figures in results.values() if figures[2:]]
    return geometric_mean(ratios) if ratios else None


def over_stock(results: Mapping[str, Sequence[Figures]], key: str) -> dict[str, float]:
    return {name: figures[1][key] / figures[0][key] for name, figures in results.items()}


def for_version(vulkan: str, section: Section) -> Section:
    section.targets = [replace(target, what=f"{vulkan}: {target.what}") for target in section.targets]
    return section


def time_on_device(vulkan: str, contests: Sequence[Contest], driver: Driver, rounds: int) -> Section:
    results: dict[str, list[Figures]] = {}
    for contest in contests:
        repeats = [driver.time(contest) for _ in range(rounds)]
        results[contest.name] = [{key: min(repeat[key] for repeat in module) for key in module[0]}
                                 for module in zip(*repeats)]

    gains = over_stock(results, "dispatch_ms")
    section = Section(
        f"Dispatch time, {vulkan}",
        f"On {driver.name()}. Each cell is `--direct-O` / stock `-O` / the twin.",
        ["Shader", "Dispatch, ms", "Speed over stock", "Pipeline build, ms"], gains=gains)
    section.rows = [[name, cells(figures, "dispatch_ms", 3), f"{gains[name]:.2f}×",
                     cells(figures, "build_ms", 0)] for name, figures in results.items()]
    for label, twinned, least in [("reported copies", True, 3), ("`shaders/`", False, 1)]:
        group = [gains[name] for name, figures in results.items() if bool(figures[2:]) == twinned]
        if group:
            section.targets.append(
                at_least(f"Speed over stock `-O`, {label}", least, geometric_mean(group)))
    if dispatch := over_twins(results, "dispatch_ms"):
        section.targets.append(at_least("Speed over the twins", 0.9, 1 / dispatch))
    section.targets.append(none_of("Shaders slower than stock, beyond noise",
                                   [name for name in gains if gains[name] * TIME_NOISE < 1]))
    if build := over_twins(results, "build_ms"):
        section.targets.append(at_most("Pipeline build time over the twins'", 1.3, build))
    return for_version(vulkan, section)


def compare_with_rivals(contest: Contest) -> list[Report]:
    """One report for stock and one for the twin, if there is one. Each has ours as "after"."""
    ours, *rivals = contest.modules
    reports = [count_on_amd(rival, ours, contest.run_options) for rival in rivals]
    for report in reports:
        if problem := report["modules"][0]["problem"]:
            raise Failure(f"RADV gives no counts for {contest.name}: {problem}")
    return reports


def side(report: Report, which: str) -> Figures:
    return {key: change[which] for key, change in report["modules"][0]["metrics"].items()}


def compile_for_amd(vulkan: str, contests: Sequence[Contest]) -> Section:
    reports = {contest.name: compare_with_rivals(contest) for contest in contests}
    results = {name: [side(some[0], "after"), *(side(report, "before") for report in some)]
               for name, some in reports.items()}
    compiler = reports[contests[0].name][0]["compiler"]
    keys = ["instructions", "registers", "scratch_bytes"]
    gains = over_stock(results, "instructions")
    section = Section(
        f"AMD instructions, {vulkan}",
        f"Compiled, not run, for {compiler}. Each cell is `--direct-O` / stock `-O` / the twin.",
        ["Shader", "Instructions", "Vector registers", "Scratch bytes"], gains=gains)
    section.rows = [[name, *(cells(figures, key, 0) for key in keys)]
                    for name, figures in results.items()]
    section.targets.append(none_of(
        "Shaders that use scratch memory on AMD",
        [name for name, figures in results.items() if figures[0]["scratch_bytes"] > 0]))
    if instructions := over_twins(results, "instructions"):
        section.targets.append(at_most("AMD instructions over the twins'", 1.1, instructions))
    section.targets.append(none_of("Shaders with 5% more AMD instructions than stock",
                                   [name for name in gains if gains[name] * INSTRUCTION_NOISE < 1]))
    return for_version(vulkan, section)
