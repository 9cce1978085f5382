"""How fast the optimizer itself is: as its input grows, and on large modules."""

from collections.abc import Sequence
from pathlib import Path

from bench import shapes
from bench.figures import Section, at_most, none_of
from bench.tools import (HOST, ROOT, WORK, Command, Failure, Toolchain, capped, copy_bytes,
                         cpu_seconds, direct, peak_kibibytes, run)

OUTPUT = WORK / "out.spv"
GROWTH = 10
MOST_TIME_GROWTH = 15
MOST_MEMORY_GROWTH = 12
PEER_LIMIT_SECONDS = 10
OUR_LIMIT_SECONDS = 30


def best_times(commands: Sequence[Command], rounds: int) -> list[float]:
    """The commands take turns, so that a slow spell of the machine hits them all."""
    times = [[cpu_seconds(command) for command in commands] for _ in range(rounds)]
    return [min(column) for column in zip(*times)]


def peer_growth(toolchain: Toolchain, modules: Sequence[Path]) -> str:
    try:
        small, large = best_times([
            capped([toolchain.peer, "-O", "--skip-validation", module, "-o", OUTPUT],
                   PEER_LIMIT_SECONDS) for module in modules], rounds=1)
    except Failure:
        return "no answer"
    return f"{large / small:.0f}×"


def growth(toolchain: Toolchain, chosen: Sequence[shapes.Shape], rounds: int,
           with_peer: bool) -> Section:
    section = Section(
        "Ten times the input",
        f"`--direct` without validation, for Vulkan 1.2, at a size and at {GROWTH} times that size. "
        f"Stock `-O` gets {PEER_LIMIT_SECONDS} s and 4 GiB.",
        ["Shape", "Size", "CPU ms", "Time", "Memory", "Copy bytes left", "Time of stock `-O`"])
    slow, hungry, copying = [], [], []
    for shape in chosen:
        modules = [toolchain.compile_text(f"{shape.name}-{size}", shape.source(size))
                   for size in (shape.size, shape.size * GROWTH)]
        commands = [direct("--direct", "--skip-validation", module, "-o", OUTPUT)
                    for module in modules]
        try:
            least, most = (peak_kibibytes(capped(command, OUR_LIMIT_SECONDS)) for command in commands)
        except Failure as failure:
            section.failures.append(str(failure))
            section.rows.append([shape.name, str(shape.size), "no answer", "", "", "", ""])
            slow.append(shape.name)
            continue
        left = copy_bytes(OUTPUT)
        small, large = best_times(commands, rounds)
        section.rows.append([
            shape.name, str(shape.size), f"{small * 1000:.0f} → {large * 1000:.0f}",
            f"{large / small:.1f}×", f"{most / least:.1f}×", str(left),
            peer_growth(toolchain, modules) if with_peer else "not run"])
        if large > MOST_TIME_GROWTH * small:
            slow.append(shape.name)
        if most > MOST_MEMORY_GROWTH * least:
            hungry.append(shape.name)
        if left:
            copying.append(shape.name)
    section.targets = [
        none_of(f"Shapes whose time grows over {MOST_TIME_GROWTH}×", slow),
        none_of(f"Shapes whose memory grows over {MOST_MEMORY_GROWTH}×", hungry),
        none_of("Shapes that keep a copy", copying)]
    return section


def own_modules(toolchain: Toolchain) -> list[Path]:
    """All of shaders/ as the entry points of one module, and two generated modules."""
    parts = [toolchain.compile(source, "vulkan1.1", WORK / f"{source.stem}.part.spv",
                               "-e", f"{source.stem}_main", "--source-entrypoint", "main")
             for source in sorted(ROOT.glob("shaders/*.comp"))]
    linked = WORK / "all-shaders.spv"
    run([toolchain.linker, "--target-env", "vulkan1.1", *parts, "-o", linked])
    return [linked,
            toolchain.compile_text("many-functions", shapes.functions(300)),
            toolchain.compile_text("no-copies", shapes.arithmetic(150))]


def throughput(toolchain: Toolchain, modules: Sequence[Path], rounds: int) -> Section:
    runs: dict[str, Command] = {
        "Validate once": [HOST],
        # The cheapest stock pass, for the sake of the validation after it.
        "Validate twice": [HOST, "--remove-dont-inline", "--validate-after-all"],
        "Stock `-O`": [toolchain.peer, "-O"],
        "`--direct-O`": direct("--direct-O"),
        "`--direct`": direct("--direct"),
    }
    section = Section("Optimizer time", "CPU ms of the whole process, reading and writing included.",
                      ["Module", "KiB", *runs])
    timed, idle = [], []
    for module in modules:
        commands = [[*command, module, "-o", OUTPUT] for command in runs.values()]
        try:
            times = best_times(commands, rounds)
        except Failure as failure:
            section.failures.append(str(failure))
            continue
        timed.append(times)
        name = module.stem
        if OUTPUT.read_bytes() == module.read_bytes():
            idle.append(times)
            name += " (nothing to do)"
        section.rows.append([name, str(module.stat().st_size // 1024),
                             *(f"{seconds * 1000:.1f}" for seconds in times)])
    if timed:
        _, twice, stock, direct_o, direct_only = map(sum, zip(*timed))
        section.targets += [at_most("`--direct` over validating twice", 1.5, direct_only / twice),
                            at_most("`--direct-O` over stock `-O`", 0.5, direct_o / stock)]
    if idle:
        once, *_, direct_only = map(sum, zip(*idle))
        section.targets.append(
            at_most("`--direct` with nothing to do, over validating once", 1.1, direct_only / once))
    return section
