"""Measures spirv-direct and stock spirv-opt in one run. docs/performance.md has the method."""

import argparse
import os
import platform
import re
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from bench import chart, optimizer, report, shaders
from bench.figures import Section
from bench.shapes import SHAPES
from bench.tools import HOST, ROOT, WORK, Failure, Toolchain, run

PARTS = ["dispatch", "amd", "growth", "optimizer"]
CHART = "performance.svg"


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("--peer", type=Path, metavar="SPIRV_OPT",
                        help="the stock optimizer (default: 2026.4, from conda-forge)")
    parser.add_argument("--device", metavar="NAME",
                        help="time on the Vulkan device with this in its name (default: lavapipe)")
    parser.add_argument("--modules", type=Path, metavar="FOLDER",
                        help="time the optimizers on the largest .spv files in this folder")
    parser.add_argument("--only", action="append", choices=PARTS, help="run this part; may repeat")
    parser.add_argument("--shape", action="append", choices=[shape.name for shape in SHAPES],
                        metavar="NAME", help="grow only this shape; may repeat")
    parser.add_argument("--quick", action="store_true",
                        help="one round, only the shaders in shaders/, and no growth of stock -O")
    parser.add_argument("--update-docs", action="store_true",
                        help="put the figures and the chart into docs/performance.md")
    parser.add_argument("--reference-tools", default="", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.update_docs and (arguments.quick or arguments.only or arguments.shape):
        parser.error("--update-docs needs a full run")
    if not arguments.peer and not arguments.reference_tools:
        parser.error("install micromamba, which fetches the peer, or name one with --peer")
    return arguments


def find_toolchain(arguments: argparse.Namespace) -> Toolchain:
    """The reference tools, or else the system's."""
    folder = Path(arguments.reference_tools, "bin") if arguments.reference_tools else Path()
    peer = shutil.which(arguments.peer or folder / "spirv-opt")
    if not peer:
        raise Failure(f"the peer {arguments.peer} is not a program")
    return Toolchain(Path(peer).absolute(), folder / "glslangValidator", folder / "spirv-as",
                     folder / "spirv-link")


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


def measure(arguments: argparse.Namespace, toolchain: Toolchain) -> Iterator[Section]:
    parts = arguments.only or (["growth"] if arguments.shape else PARTS)
    rounds = 1 if arguments.quick else 5
    for vulkan in shaders.ENVIRONMENTS if "dispatch" in parts or "amd" in parts else []:
        contests = list(shaders.prepare(toolchain, vulkan, with_twins=not arguments.quick))
        if "dispatch" in parts:
            yield shaders.time_on_device(vulkan, contests, find_driver(arguments), min(rounds, 3))
        if "amd" in parts:
            radv = shaders.radv()
            if not radv:
                raise Failure("the AMD counts need Debian's mesa-vulkan-drivers")
            yield shaders.compile_for_amd(vulkan, contests, radv)
    if "growth" in parts:
        chosen = [shape for shape in SHAPES if not arguments.shape or shape.name in arguments.shape]
        yield optimizer.growth(toolchain, chosen, rounds, with_peer=not arguments.quick)
    if "optimizer" in parts:
        modules = (optimizer.largest_modules(arguments.modules) if arguments.modules
                   else optimizer.own_modules(toolchain))
        yield optimizer.throughput(toolchain, modules, rounds)


def main() -> None:
    arguments = parse_arguments()
    WORK.mkdir(exist_ok=True)
    toolchain = find_toolchain(arguments)
    setting = describe_setting(toolchain)
    print(setting, end="\n\n", flush=True)
    sections = []
    for section in measure(arguments, toolchain):
        print(report.details(section), end="\n\n", flush=True)
        sections.append(section)
    print(report.targets(sections))
    if failures := [failure for section in sections for failure in section.failures]:
        raise Failure("spirv-direct failed:\n" + "\n".join(failures))

    folder = ROOT / "docs" if arguments.update_docs else WORK
    if panels := [section for section in sections if section.gains]:
        (folder / CHART).write_text(chart.draw(panels), encoding="utf-8")
        print(f"\nThe chart is {folder / CHART}")
    if arguments.update_docs:
        report.replace_figures(folder / "performance.md", "\n\n".join([
            setting, report.targets(sections), f"![Each shader's gain over stock -O]({CHART})",
            *map(report.details, sections)]))


if __name__ == "__main__":
    try:
        main()
    except Failure as failure:
        sys.exit(f"error: {failure}")
