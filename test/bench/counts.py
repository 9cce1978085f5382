"""What shaders cost on an AMD GPU, as `spirv-run compare` reports it: see docs/compare.md."""

import json
from pathlib import Path
from typing import Any

from bench.tools import RUNNER, Command, Failure, run

# It also reports when a module fails, and when none can be compared.
REPORTING_STATUSES = (0, 2, 3)
VERSION = 1

Report = dict[str, Any]


def count_on_amd(before: Path, after: Path, options: Command = ()) -> Report:
    """Compares two modules or two folders."""
    text = run([RUNNER, "compare", "--radv", "--no-run", "--json", "-", *options, before, after],
               reporting_statuses=REPORTING_STATUSES)
    report: Report = json.loads(text)
    if report["version"] != VERSION:
        raise Failure(f"spirv-run's report has version {report['version']}, not {VERSION}")
    return report
