"""Measures spirv-direct and stock spirv-opt in one run. docs/performance.md has the method."""

import argparse
import os
import platform
import re
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from bench import chart, folder, optimizer, report, shaders
from bench.figures import Section
from bench.shapes import SHAPES
from bench.tools import HOST, ROOT, WORK, Failure, Toolchain, run

PARTS = ["dispatch", "amd", "growth", "optimizer"]
FOLDER_PARTS = ["optimizer", "amd"]
CHART = "performance.svg"
PAGE = ROOT / "docs" / "performance.md"


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("--peer", type=Path, metavar="SPIRV_OPT",
                        help="the stock optimizer (default: 2026.4, from conda-forge)")
    parser.add_argument("--device", metavar="NAME",
                        help="time on the Vulkan device with this in its name (default: lavapipe)")
    parser.add_argument("--modules", type=Path, metavar="FOLDER",
                        help="measure time, size and AMD counts on the .spv files under this "
                             "folder, in place of the benchmark's own shaders")
    parser.add_argument("--every", type=int, default=1, metavar="N",
                        help="with --modules, take only every Nth module")
    parser.add_argument("--only", action="append", choices=PARTS, help="run this part; may repeat")
    parser.add_argument("--shape", action="append", choices=[shape.name for shape in SHAPES],
                        metavar="NAME", help="grow only this shape; may repeat")
    parser.add_argument("--quick", action="store_true",
                        help="one round, only the shaders in shaders/, and no growth of stock -O")
    parser.add_argument("--update-docs", action="store_true",
                        help="put the figures and the chart into docs/performance.md")
    parser.add_argument("--reference-tools", default="", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.every < 1:
        parser.error("--every needs a number from 1 up")
    if arguments.modules:
        if (arguments.quick or arguments.shape or arguments.device is not None
                or set(arguments.only or []) - set(FOLDER_PARTS)):
            parser.error("--modules has the parts optimizer and amd, and takes no --quick, --shape "
                         "or --device; --every shortens it")
    elif arguments.every != 1:
        parser.error("--every needs --modules")
    elif arguments.update_docs and (arguments.quick or arguments.only or arguments.shape):
        parser.error("--update-docs needs a full run")
    if not arguments.peer and not arguments.reference_tools:
        parser.error("install micromamba, which fetches the peer, or name one with --peer")
    return arguments


def find_toolchain(arguments: argparse.Namespace) -> Toolchain:
    """The reference tools, or else the system's."""
    tools = Path(arguments.reference_tools, "bin") if arguments.reference_tools else Path()
    peer = shutil.which(arguments.peer or tools / "spirv-opt")
    if not peer:
        raise Failure(f"the peer {arguments.peer} is not a program")
    return Toolchain(Path(peer).absolute(), tools / "glslangValidator", tools / "spirv-as",
                     tools / "spirv-link", tools / "spirv-val")


def find_driver(arguments: argparse.Namespace) -> shaders.Driver:
    if arguments.device is not None:
        return shaders.Driver({}, arguments.device)
    manifests = Path(arguments.reference_tools, "share/vulkan/icd.d")
    return shaders.Driver({"VK_DRIVER_FILES": str(manifests)} if arguments.reference_tools else {},
                          "llvmpipe")


def describe_setting(toolchain: Toolchain) -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    ours, peer = (" ".join(run([program, "--version"], merge_errors=True).split()[:2])
                  for program in (HOST, toolchain.peer))
    return (f"Measured by `scripts/bench` on {len(os.sched_getaffinity(0))} cores of "
            f"{model[1] if model else platform.machine()}. "
            f"spirv-direct is built with {ours}, and the peer is {peer}.")


def measure_folder(arguments: argparse.Namespace, toolchain: Toolchain) -> Iterator[Section]:
    parts = arguments.only or FOLDER_PARTS
    return folder.measure(toolchain, arguments.modules, arguments.every, "optimizer" in parts,
                          "amd" in parts)


def measure_own(arguments: argparse.Namespace, toolchain: Toolchain) -> Iterator[Section]:
    parts = arguments.only or (["growth"] if arguments.shape else PARTS)
    rounds = 1 if arguments.quick else 5
    for vulkan in shaders.ENVIRONMENTS if "dispatch" in parts or "amd" in parts else []:
        contests = list(shaders.prepare(toolchain, vulkan, with_twins=not arguments.quick))
        if "dispatch" in parts:
            yield shaders.time_on_device(vulkan, contests, find_driver(arguments), min(rounds, 3))
        if "amd" in parts:
            yield shaders.compile_for_amd(vulkan, contests)
    if "growth" in parts:
        chosen = [shape for shape in SHAPES if not arguments.shape or shape.name in arguments.shape]
        yield optimizer.growth(toolchain, chosen, rounds, with_peer=not arguments.quick)
    if "optimizer" in parts:
        yield optimizer.throughput(toolchain, optimizer.own_modules(toolchain), rounds)


def main() -> None:
    arguments = parse_arguments()
    WORK.mkdir(exist_ok=True)
    toolchain = find_toolchain(arguments)
    setting = describe_setting(toolchain)
    print(setting, end="\n\n", flush=True)
    sections = []
    for section in (measure_folder if arguments.modules else measure_own)(arguments, toolchain):
        print(report.details(section), end="\n\n", flush=True)
        if section.notes:
            print(*section.notes, sep="\n", end="\n\n", flush=True)
        sections.append(section)
    print(report.targets(sections))
    if failures := [failure for section in sections for failure in section.failures]:
        raise Failure("spirv-direct failed:\n" + "\n".join(failures))

    if panels := [section for section in sections if section.gains]:
        drawing = (PAGE.parent if arguments.update_docs else WORK) / CHART
        drawing.write_text(chart.draw(panels), encoding="utf-8")
        print(f"\nThe chart is {drawing}")
    if arguments.update_docs and arguments.modules:
        for section in sections:
            report.replace_figures(PAGE, section.title, [report.details(section), setting])
    elif arguments.update_docs:
        report.replace_figures(PAGE, "Own shaders", [
            setting, report.targets(sections), f"![Each shader's gain over stock -O]({CHART})",
            *map(report.details, sections)])


if __name__ == "__main__":
    try:
        main()
    except Failure as failure:
        sys.exit(f"error: {failure}")
