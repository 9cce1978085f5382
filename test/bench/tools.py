"""The programs that the benchmark drives, and how it times them."""

import os
import resource
import subprocess
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("SPIRV_DIRECT_BUILD") or ROOT / "build").absolute()
WORK = BUILD / "bench"
HOST = BUILD / "bin" / "spirv-opt"
RUNNER = BUILD / "bin" / "spirv-run"
MEMORY_CAP = 4 << 30

Command = Sequence[str | Path]


class Failure(Exception):
    """A program did not do its job. The message says which, and why."""

    def __init__(self, message: str, reason: str = "") -> None:
        super().__init__(message)
        # The why alone, in one line.
        self.reason = reason or message


def run(command: Command, environment: Mapping[str, str] | None = None,
        merge_errors: bool = False, limit_seconds: int | None = None,
        reporting_statuses: Sequence[int] = ()) -> str:
    """Returns the standard output, followed on request by the standard error.

    An exit with one of `reporting_statuses` is no failure, if there is some output.
    """
    words = " ".join(map(str, command))
    try:
        done = subprocess.run(command, env={**os.environ, **(environment or {})},
                              capture_output=True, text=True, errors="replace", check=False,
                              timeout=limit_seconds)
    except subprocess.TimeoutExpired as error:
        reason = f"no answer in {limit_seconds} s"
        raise Failure(f"{words}: {reason}", reason) from error
    except OSError as error:
        raise Failure(f"cannot run {command[0]}: {error.strerror}") from error
    if done.returncode != 0 and not (done.returncode in reporting_statuses and done.stdout):
        ending = (f"exit status {done.returncode}" if done.returncode > 0
                  else f"killed by signal {-done.returncode}")
        errors = [line for line in done.stderr.splitlines() if "error" in line.lower()]
        raise Failure(f"{words}: {ending}\n{done.stdout}{done.stderr}", errors[0] if errors else ending)
    return done.stdout + done.stderr if merge_errors else done.stdout


def direct(*arguments: str | Path) -> Command:
    return [HOST, f"--load-pass={BUILD / 'lib' / 'libspirv-direct.so'}", *arguments]


def copy_bytes(module: Path) -> int:
    return int(run([BUILD / "bin" / "spirv-copy-bytes", module]))


@dataclass(frozen=True)
class Toolchain:
    peer: Path
    glslang: Path
    assembler: Path
    linker: Path
    validator: Path

    def compile(self, source: Path, env: str, output: Path, *arguments: str) -> Path:
        """Builds GLSL, HLSL or assembly, with no optimization."""
        if source.suffix == ".spvasm":
            command: Command = [self.assembler]
        elif source.suffix == ".hlsl":
            command = [self.glslang, "-V", "-Od", "-D", "-S", "comp", "-e", "main"]
        else:
            command = [self.glslang, "-V", "-Od"]
        run([*command, *arguments, "--target-env", env, source, "-o", output])
        return output

    def compile_text(self, name: str, text: str) -> Path:
        """Builds a generated shader, or finds it built: glslang is slow on large ones."""
        source, module = WORK / f"{name}.comp", WORK / f"{name}.spv"
        if not (module.exists() and source.exists() and source.read_text() == text):
            module.unlink(missing_ok=True)
            source.write_text(text)
            self.compile(source, "vulkan1.2", module)
        return module


def cpu_seconds(command: Command, limit_seconds: int | None = None) -> float:
    """CPU time, which other work on the machine disturbs less than it does elapsed time."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    run(command, limit_seconds=limit_seconds)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def peak_kibibytes(command: Command) -> int:
    # getrusage() would give a child the peak of this process to start from.
    report = WORK / "memory.txt"
    run(["time", "--format=%M", f"--output={report}", *command])
    return int(report.read_text())


def capped(command: Command, seconds: int) -> Command:
    """The command, made to fail past that CPU time or past MEMORY_CAP."""
    return ["prlimit", f"--as={MEMORY_CAP}", f"--cpu={seconds}", "--core=0", *command]
