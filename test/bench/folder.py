"""--direct-O and --direct-Os against stock on the user's own modules: time, size and AMD counts."""

import sys
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Generic, TypeVar

from bench.counts import Report, count_on_amd
from bench.figures import Section, Target, at_most, none_of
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

    size: int
    seconds: float
    input_size: int


@dataclass(frozen=True)
class Pair(Generic[Result]):
    ours: Result
    stock: Result


@dataclass
class Outputs:
    """Each module is in one of these, by its path within the folder."""

    pairs: dict[Path, Pair[Output]]
    left_out: list[str]
    failures: list[str]

    def groups(self) -> dict[str, list[Pair[Output]]]:
        groups = defaultdict(list)
        for name, pair in self.pairs.items():
            groups[f"{name.parts[0]}/" if name.parent.parts else "./"].append(pair)
        return rows_of(groups, list(self.pairs.values()))


def rows_of(subfolders: Mapping[str, Result], whole: Result) -> dict[str, Result]:
    """Each subfolder, if there are several, and last the whole."""
    names = sorted(subfolders) if len(subfolders) > 1 else []
    return {**{name: subfolders[name] for name in names}, TOTAL: whole}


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


def optimize_one(toolchain: Toolchain, optimizer: Command, module: Path, output: Path) -> Output:
    env = environment_of(module)
    output.parent.mkdir(parents=True, exist_ok=True)
    seconds = cpu_seconds([*optimizer, f"--target-env={env}", "--scalar-block-layout",
                           module, "-o", output], LIMIT_SECONDS)
    try:
        run([toolchain.validator, "--target-env", env, "--scalar-block-layout", output])
    except Failure as failure:
        raise Failure(f"spirv-val refuses the output: {failure.reason}") from failure
    return Output(output.stat().st_size, seconds, module.stat().st_size)


def optimize(toolchain: Toolchain, level: Level, folder: Path, modules: Sequence[Path],
             into: Pair[Path]) -> Outputs:
    """Leaves in the folders `into` the modules for which both optimizers give a valid output."""
    outputs = Outputs({}, [], [])
    for name in modules:
        module = folder.absolute() / name
        # Where stock fails there is nothing to compare with, and no fault of ours.
        blame = outputs.left_out
        try:
            stock = optimize_one(toolchain, [toolchain.peer, level.flag, *level.then], module,
                                 into.stock / name)
            blame = outputs.failures
            ours = optimize_one(toolchain, direct(f"--direct{level.flag}", *level.then), module,
                                into.ours / name)
            outputs.pairs[name] = Pair(ours, stock)
        except Failure as failure:
            blame.append(f"{name}: {failure.reason}")
            (into.stock / name).unlink(missing_ok=True)
            (into.ours / name).unlink(missing_ok=True)
    return outputs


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


def time_and_size(outputs: Outputs, level: Level, every: int) -> Section:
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


def as_pair(change: Report) -> Pair[float]:
    return Pair(change["after"], change["before"])


def problems(report: Report, *statuses: str) -> list[str]:
    return [f"{module['name']}: {module['problem']}" for module in report["modules"]
            if module["status"] in statuses]


def notes_on_modules(report: Report, level: Level) -> Iterator[str]:
    for module in report["modules"]:
        if module["status"] != "compared":
            continue
        figures = {key: as_pair(module["metrics"][key])
                   for key in ("instructions", "waves", "scratch_bytes")}
        is_longer = figures["instructions"].ours > figures["instructions"].stock
        if module["worse"] or (level.most_instructions and is_longer):
            yield (f"{'worse' if module['worse'] else 'slightly longer'}: {module['name']}: "
                   + ", ".join(f"{key} {both(pair)}" for key, pair in figures.items()))


def amd_counts(folders: Pair[Path], level: Level, every: int) -> Section:
    report = count_on_amd(folders.stock, folders.ours, ["--timeout", str(LIMIT_SECONDS)])
    compared = report["all"]["statuses"]["compared"]
    failures, left_out = problems(report, "failed"), problems(report, "invalid", "not compiled")
    account_for(left_out, len(report["modules"]),
                "RADV compiles none of the modules; --only optimizer does without it")
    section = Section(
        f"AMD counts{level.suffix}",
        f"Compiled, not run, for {report['compiler']}. {sample(every)}: {compared:,} compared, "
        f"{len(failures):,} failed, and {len(left_out):,} left out because stock's "
        f"output does not compile. {level.legend()}",
        ["Folder", "Modules", "Instructions", "Ratio", "Vector registers", "Modules with scratch",
         "Better", "Worse"],
        failures=failures, notes=sorted(notes_on_modules(report, level), reverse=True))
    for group, summary in rows_of(report["folders"], report["all"]).items():
        metrics = summary["metrics"]
        if "instructions" not in metrics:
            continue
        instructions = as_pair(metrics["instructions"]["sum"])
        section.rows.append([
            group, f"{metrics['instructions']['modules']:,}", both(instructions),
            ratio(instructions, 4), both(as_pair(metrics["registers"]["sum"])),
            both(as_pair(metrics["scratch_bytes"]["nonzero"])),
            str(summary["better"]), str(summary["worse"])])
        if group == TOTAL and level.most_instructions:
            section.targets = target(f"AMD instructions over stock `{level.flag}`",
                                     level.most_instructions, instructions, 4)
    return section


def account_for(left_out: Sequence[str], modules: int, nothing_compared: str) -> None:
    """Names the modules that are left out, and fails if that is all of them."""
    for reason in left_out:
        print(f"left out: {reason}", file=sys.stderr)
    if len(left_out) == modules:
        raise Failure(nothing_compared)


def measure(toolchain: Toolchain, folder: Path, every: int, timed: bool,
            counted: bool) -> Iterator[Section]:
    modules = find_modules(folder, every)
    for level in LEVELS:
        with TemporaryDirectory(dir=WORK) as work:
            folders = Pair(Path(work, "ours"), Path(work, "stock"))
            outputs = optimize(toolchain, level, folder, modules, folders)
            account_for(outputs.left_out, len(modules),
                        f"stock {level.flag} fails on every module, so nothing was timed")
            if timed or not outputs.pairs:
                yield time_and_size(outputs, level, every)
            if counted and outputs.pairs:
                section = amd_counts(folders, level, every)
                if not timed:
                    section.failures += outputs.failures
                yield section
