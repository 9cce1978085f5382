"""--direct-O and --direct-Os against stock on the user's own modules: time, size and AMD counts."""

import sys
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Generic, TypeVar

from bench.figures import Section, Target, at_most, none_of
from bench.shaders import Driver, Figures
from bench.tools import WORK, Command, Failure, Toolchain, cpu_seconds, direct, run

LARGE_KIB = 40
LIMIT_SECONDS = 120
HEADER_BYTES = 20
MAGIC = (0x07230203).to_bytes(4, "little")
# For each version of SPIR-V, the earliest Vulkan that takes it.
ENVIRONMENTS = {(1, 0): "vulkan1.0", (1, 1): "vulkan1.1", (1, 2): "vulkan1.1", (1, 3): "vulkan1.1",
                (1, 4): "vulkan1.1spv1.4", (1, 5): "vulkan1.2", (1, 6): "vulkan1.3"}
TOTAL = "**All**"

Result = TypeVar("Result")


@dataclass(frozen=True)
class Level:
    """One of stock's recipes, and what is asked of ours that stands in for it."""

    flag: str
    suffix: str  # Of the titles of its sections.
    then: Command  # Flags for both.
    most_size: float
    # None where the figure is only reported.
    most_subfolder_size: float | None
    most_instructions: float | None

    def legend(self) -> str:
        then = "".join(f", both with `{flag}`" for flag in self.then)
        return f"Figures are `--direct{self.flag}` / stock `{self.flag}`{then}."


LEVELS = [Level("-O", "", [], 1, 1.03, 1),
          Level("-Os", ", optimized for size", ["--strip-debug"], 0.7, None, None)]


@dataclass(frozen=True)
class Output:
    """What one optimizer made of one module."""

    path: Path
    size: int
    seconds: float
    input_size: int


@dataclass(frozen=True)
class Pair(Generic[Result]):
    ours: Result
    stock: Result


@dataclass
class Comparison(Generic[Result]):
    """Each module is in one of these, by its path within the folder."""

    pairs: dict[Path, Pair[Result]]
    left_out: list[str]
    failures: list[str]

    def groups(self) -> dict[str, list[Pair[Result]]]:
        """The pairs of each subfolder, if there are several, and last all of them."""
        groups = defaultdict(list)
        for name, pair in self.pairs.items():
            groups[f"{name.parts[0]}/" if name.parent.parts else "./"].append(pair)
        subfolders = sorted(groups.items()) if len(groups) > 1 else []
        return {**dict(subfolders), TOTAL: list(self.pairs.values())}


def compare(jobs: Mapping[Path, Pair[Callable[[], Result]]]) -> Comparison[Result]:
    """Runs the jobs. Where stock's fails there is nothing to compare with, and no fault of ours."""
    comparison: Comparison[Result] = Comparison({}, [], [])
    for name, job in jobs.items():
        blame = comparison.left_out
        try:
            stock = job.stock()
            blame = comparison.failures
            comparison.pairs[name] = Pair(job.ours(), stock)
        except Failure as failure:
            blame.append(f"{name}: {failure.reason}")
    return comparison


def find_modules(folder: Path, every: int) -> list[Path]:
    if not folder.is_dir():
        raise Failure(f"{folder} {'is not a folder' if folder.exists() else 'does not exist'}")
    modules = sorted(path.relative_to(folder) for path in folder.rglob("*.spv") if not path.is_dir())
    if not modules:
        raise Failure(f"{folder} holds no .spv file")
    return modules[::every]


def environment_of(module: Path) -> str:
    try:
        with module.open("rb") as file:
            header = file.read(HEADER_BYTES)
    except OSError as error:
        raise Failure(f"cannot read it: {error.strerror}") from error
    if len(header) < HEADER_BYTES or header[:4] not in (MAGIC, MAGIC[::-1]):
        raise Failure("not a SPIR-V module")
    major, minor = (header[6], header[5]) if header[:4] == MAGIC else (header[5], header[6])
    if (major, minor) not in ENVIRONMENTS:
        raise Failure(f"SPIR-V {major}.{minor} is not a known version")
    return ENVIRONMENTS[major, minor]


def optimize(toolchain: Toolchain, level: Level, folder: Path, modules: Sequence[Path],
             work: Path) -> Comparison[Output]:
    def job(optimizer: Command, module: Path, output: Path) -> Callable[[], Output]:
        def optimize_and_validate() -> Output:
            env = environment_of(module)
            seconds = cpu_seconds([*optimizer, f"--target-env={env}", "--scalar-block-layout",
                                   module, "-o", output], LIMIT_SECONDS)
            try:
                run([toolchain.validator, "--target-env", env, "--scalar-block-layout", output])
            except Failure as failure:
                raise Failure(f"spirv-val refuses the output: {failure.reason}") from failure
            return Output(output, output.stat().st_size, seconds, module.stat().st_size)
        return optimize_and_validate

    ours = direct(f"--direct{level.flag}", *level.then)
    stock: Command = [toolchain.peer, level.flag, *level.then]
    return compare({
        name: Pair(job(ours, folder.absolute() / name, work / f"{number}.ours.spv"),
                   job(stock, folder.absolute() / name, work / f"{number}.stock.spv"))
        for number, name in enumerate(modules)})


def totals(pairs: Sequence[Pair[Result]], figure: Callable[[Result], float]) -> Pair[float]:
    return Pair(sum(figure(pair.ours) for pair in pairs), sum(figure(pair.stock) for pair in pairs))


def both(total: Pair[float], digits: int = 0) -> str:
    return f"{total.ours:,.{digits}f} / {total.stock:,.{digits}f}"


def ratio(total: Pair[float], digits: int) -> str:
    return f"{total.ours / total.stock:.{digits}f}×" if total.stock else "none"


def target(what: str, limit: float, total: Pair[float], digits: int) -> list[Target]:
    return [at_most(what, limit, total.ours / total.stock, digits)] if total.stock else []


def sample(every: int) -> str:
    return "All modules" if every == 1 else f"One module in {every}"


def time_and_size(outputs: Comparison[Output], level: Level, every: int) -> Section:
    section = Section(
        f"Time and size{level.suffix}",
        f"{sample(every)}: {len(outputs.pairs):,} compared, {len(outputs.failures):,} failed, and "
        f"{len(outputs.left_out):,} left out because stock `{level.flag}` gives no valid output. "
        + level.legend(),
        ["Folder", "Modules", "CPU s", "Time", f"Modules over {LARGE_KIB} KiB", "Their time",
         "Output bytes", "Size"], failures=outputs.failures)
    grown: list[str] = []
    for group, pairs in outputs.groups().items():
        large = [pair for pair in pairs if pair.stock.input_size > LARGE_KIB * 1024]
        time, large_time = (totals(some, lambda output: output.seconds) for some in (pairs, large))
        size = totals(pairs, lambda output: output.size)
        section.rows.append([group, f"{len(pairs):,}", both(time, 2), ratio(time, 2),
                             f"{len(large):,}", ratio(large_time, 2), both(size), ratio(size, 3)])
        if group == TOTAL:
            section.targets = [
                *target(f"CPU time over stock `{level.flag}`", 0.5, time, 2),
                *target(f"The same, modules over {LARGE_KIB} KiB", 0.35, large_time, 2),
                *target(f"Bytes over stock `{level.flag}`", level.most_size, size, 3)]
        elif level.most_subfolder_size and size.ours > level.most_subfolder_size * size.stock:
            grown.append(group)
    if level.most_subfolder_size:
        section.targets.append(
            none_of(f"Subfolders with over {level.most_subfolder_size}× stock's bytes", grown))
    return section


def compile_for_amd(outputs: Comparison[Output], driver: Driver) -> Comparison[Figures]:
    def job(module: Path) -> Callable[[], Figures]:
        def statistics() -> Figures:
            try:
                # One process for each module, as the driver crashes on some.
                return driver.figures("statistics", [module], limit_seconds=LIMIT_SECONDS)[0]
            except Failure as failure:
                raise Failure(f"RADV does not compile the output: {failure.reason}") from failure
        return statistics

    return compare({name: Pair(job(pair.ours.path), job(pair.stock.path))
                    for name, pair in outputs.pairs.items()})


def is_worse(one: Figures, other: Figures) -> bool:
    """By more than the same code differs when it is scheduled another way."""
    return (one["Instructions"] > 1.03 * other["Instructions"] + 3
            or one["Subgroups per SIMD"] < other["Subgroups per SIMD"]
            or one["Scratch size"] > other["Scratch size"])


def amd_counts(counts: Comparison[Figures], level: Level, driver: Driver, every: int) -> Section:
    section = Section(
        f"AMD counts{level.suffix}",
        f"Compiled, not run, for {driver.name()}. {sample(every)}: {len(counts.pairs):,} compared, "
        f"{len(counts.failures):,} failed, and {len(counts.left_out):,} left out because stock's "
        f"output does not compile. {level.legend()}",
        ["Folder", "Modules", "Instructions", "Ratio", "Vector registers", "Modules with scratch",
         "Better", "Worse"], failures=list(counts.failures))
    for group, pairs in counts.groups().items():
        instructions = totals(pairs, lambda figures: figures["Instructions"])
        section.rows.append([
            group, f"{len(pairs):,}", both(instructions), ratio(instructions, 4),
            both(totals(pairs, lambda figures: figures["VGPRs"])),
            both(totals(pairs, lambda figures: figures["Scratch size"] > 0)),
            str(sum(is_worse(pair.stock, pair.ours) for pair in pairs)),
            str(sum(is_worse(pair.ours, pair.stock) for pair in pairs))])
        if group == TOTAL and level.most_instructions:
            section.targets = target(f"AMD instructions over stock `{level.flag}`",
                                     level.most_instructions, instructions, 4)
    section.notes = [
        f"{'worse' if is_worse(pair.ours, pair.stock) else 'slightly longer'}: {name}: " + ", ".join(
            f"{key} {both(Pair(pair.ours[key], pair.stock[key]))}"
            for key in ("Instructions", "Subgroups per SIMD", "Scratch size"))
        for name, pair in counts.pairs.items()
        if is_worse(pair.ours, pair.stock)
        or (level.most_instructions and pair.ours["Instructions"] > pair.stock["Instructions"])]
    section.notes.sort(reverse=True)
    return section


def account_for(comparison: Comparison[Result], nothing_compared: str) -> None:
    """Names the modules that are left out, and fails if that is all of them."""
    for reason in comparison.left_out:
        print(f"left out: {reason}", file=sys.stderr)
    if not comparison.pairs and not comparison.failures:
        raise Failure(nothing_compared)


def measure(toolchain: Toolchain, folder: Path, every: int, timed: bool,
            radv: Driver | None) -> Iterator[Section]:
    modules = find_modules(folder, every)
    for level in LEVELS:
        with TemporaryDirectory(dir=WORK) as work:
            outputs = optimize(toolchain, level, folder, modules, Path(work))
            account_for(outputs, f"stock {level.flag} fails on every module, so nothing was timed")
            if timed or not outputs.pairs:
                yield time_and_size(outputs, level, every)
            if radv and outputs.pairs:
                counts = compile_for_amd(outputs, radv)
                account_for(counts, "RADV compiles none of the modules; --only optimizer does without it")
                section = amd_counts(counts, level, radv, every)
                if not timed:
                    section.failures += outputs.failures
                yield section
