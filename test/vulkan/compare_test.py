#!/usr/bin/env python3
"""Tries `spirv-run compare` from an installed tree that has been moved.

It needs the system's glslang, and Mesa's RADV and lavapipe. It uses no GPU.
"""

import json
import os
import pty
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

TREE = tempfile.TemporaryDirectory(prefix="spirv run.")
PROGRAM = Path(TREE.name, "moved", "bin", "spirv-run")
MANIFESTS = Path("/usr/share/vulkan/icd.d")
RADV = ":".join(map(str, MANIFESTS.glob("radeon_icd*.json")))
LAVAPIPE = ":".join(map(str, MANIFESTS.glob("lvp_icd*.json")))
FAULTY = {"LD_PRELOAD": os.environ["FAULTY_DRIVER"]}
# The words that faulty_driver.cpp looks for.
CRASH, HANG, CRASH_WHEN_RUN = "0xFA170001u", "0xFA170002u", "0xFA170003u"

# Each stage outputs X, an unsigned integer that may depend on `i`.
DECLARATIONS = """#version 460
#extension GL_ARB_shader_clock : enable
layout(constant_id = 7) const uint kRounds = 0;
layout(binding = 1) readonly buffer In { uint table[256]; };
uint Hashed(uint i, uint rounds) {
  for (uint n = 0; n < rounds; ++n) i = (i ^ i >> 7) * 40503u + n;
  return i;
}
uint FromCopy(uint i) {
  uint copy[256] = table;
  copy[table[i] % 256] += table[255] >> 31;
  return copy[i % 256];
}
"""
STAGES = {
    "comp": """layout(local_size_x = 64) in;
        layout(binding = 0) writeonly buffer Out { uint words[]; };
        void main() { uint i = gl_LocalInvocationIndex; words[i] = X; }""",
    "vert": """layout(location = 0) out uint word;
        void main() { uint i = gl_VertexIndex; word = X; gl_Position = vec4(1); }""",
    "frag": """layout(location = 0) out uint word;
        void main() { uint i = uint(gl_FragCoord.x); word = X; }""",
    "mesh": """#extension GL_EXT_mesh_shader : require
        layout(local_size_x = 32) in;
        layout(points, max_vertices = 32, max_primitives = 32) out;
        layout(location = 0) out uint words[];
        void main() {
          uint i = gl_LocalInvocationIndex;
          SetMeshOutputsEXT(32, 32);
          words[i] = X;
          gl_MeshVerticesEXT[i].gl_Position = vec4(1);
          gl_PrimitivePointIndicesEXT[i] = i;
        }""",
    "geom": """layout(points) in;
        layout(points, max_vertices = 1) out;
        void main() { gl_Position = vec4(X); EmitVertex(); }""",
}
# These two give the same, and the first needs scratch memory.
COSTLY, CHEAP = "5000 + FromCopy(i)", "5000 + table[i % 256]"

Report = dict[str, Any]


def setUpModule() -> None:
    first = Path(TREE.name, "first")
    subprocess.run(["cmake", "--install", os.environ["BUILD_DIR"], "--component", "spirv-run",
                    "--prefix", first], check=True)
    first.rename(PROGRAM.parents[1])
    os.environ["VK_DRIVER_FILES"] = f"{LAVAPIPE}:{RADV}"


def tearDownModule() -> None:
    TREE.cleanup()


def write_shader(path: str, value: str, stage: str = "comp", body: str = "") -> None:
    source = Path(f"source.{stage}")
    source.write_text(f"{DECLARATIONS}#define X ({value})\n{body or STAGES[stage]}\n")
    subprocess.run(["glslangValidator", "--quiet", "--target-env", "vulkan1.2", source,
                    "-o", "output"], check=True)
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path("output").rename(path)


def write_pair(name: str, before: str, after: str, stage: str = "comp", body: str = "") -> None:
    write_shader(f"a/{name}", before, stage, body)
    write_shader(f"b/{name}", after, stage, body)


def by_name(report: Report, key: str) -> dict[str, Any]:
    return {module["name"]: module[key] for module in report["modules"]}


class InFolder(unittest.TestCase):
    def setUp(self) -> None:
        os.chdir(tempfile.mkdtemp(dir=TREE.name))

    def spirv_run(self, *arguments: str, status: int = 0,
                  env: dict[str, str] | None = None) -> "subprocess.CompletedProcess[str]":
        done = subprocess.run([str(PROGRAM), *arguments], env={**os.environ, **(env or {})},
                              capture_output=True, encoding="utf-8", check=False, timeout=250)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done

    def compare(self, *options: str, status: int = 0,
                env: dict[str, str] | None = None) -> tuple[str, Report]:
        """Compares the folders a and b, and returns the text and the JSON."""
        done = self.spirv_run("compare", "a", "b", "--json=report.json", *options, status=status,
                              env=env)
        return done.stdout, json.loads(Path("report.json").read_bytes())

    def refuses(self, message: str, *arguments: str, env: dict[str, str] | None = None) -> None:
        self.assertIn(message, self.spirv_run("compare", *arguments, status=2, env=env).stderr)


class Counts(InFolder):
    def test_two_modules(self) -> None:
        write_pair("x.spv", COSTLY, CHEAP)
        text = self.spirv_run("compare", "--radv", "a/x.spv", "b/x.spv").stdout
        self.assertRegex(text, r"scratch bytes +[1-9][\d,]* +0 +-100.00% +-100.00% +1 +0 +1\n")
        self.assertIn("Cost:    1 better, 0 worse\nResults: 1 same, 0 different", text)

    def test_each_stage(self) -> None:
        names = {"comp": "compute", "vert": "vertex", "frag": "fragment", "mesh": "mesh"}
        for stage in names:
            write_pair(f"{stage}.spv", COSTLY, CHEAP, stage)
        text, report = self.compare("--radv", "--no-run")
        for name in names.values():
            self.assertIn(f"Totals, {name}", text)
            metrics = report["stages"][name]["metrics"]
            for key in ("instructions", "scratch_bytes", "code_bytes", "spirv_bytes"):
                self.assertEqual(metrics[key]["helped"], 1, (name, key))
            self.assertGreater(metrics["registers"]["sum"]["after"], 0, name)

    def test_helped_hurt_and_totals(self) -> None:
        write_pair("one/much.spv", COSTLY, CHEAP)
        write_pair("one/deep/little.spv", "Hashed(i, 4)", "Hashed(i, 1)")
        write_pair("two/hurt.spv", "Hashed(i, 1)", "Hashed(i, 8)")
        write_pair("equal.spv", CHEAP, CHEAP)
        text, report = self.compare("--radv", "--no-run", "--top", "1")
        each = {name: metrics["instructions"] for name, metrics in by_name(report, "metrics").items()}
        total = report["all"]["metrics"]["instructions"]
        self.assertEqual((total["modules"], total["helped"], total["hurt"]), (4, 2, 1))
        for side in ("before", "after"):
            self.assertEqual(total["sum"][side], sum(change[side] for change in each.values()))
            self.assertEqual(total["affected"][side], total["sum"][side] - each["equal.spv"][side])
        self.assertEqual(report["all"]["metrics"]["scratch_bytes"]["nonzero"],
                         {"before": 1, "after": 0})
        self.assertEqual({name: (folder["better"], folder["worse"])
                          for name, folder in report["folders"].items()},
                         {"./": (0, 0), "one/": (2, 0), "two/": (0, 1)})
        self.assertRegex(text, r"Largest changes in instructions\n"
                               r"  helped .*% +one/much.spv \(compute\)\n"
                               r"  hurt .*% +two/hurt.spv \(compute\)\n\n")
        for label in ("registers", "scratch bytes", "code bytes", "SPIR-V bytes"):
            self.assertIn(f"Largest changes in {label}\n  helped", text)
        self.assertEqual(self.compare("--radv", "--no-run", "--jobs", "1")[1], report)

    def test_more_waves_help(self) -> None:
        body = STAGES["comp"].replace("words[i] = X;", """
            uint kept[X];
            for (uint n = 0; n < X; ++n) kept[n] = table[(i + n) % 256];
            for (uint k = 0; k < table[0]; ++k) {
              for (uint n = 0; n < X; ++n) kept[n] += kept[(n + 1) % X];
            }
            words[i] = kept[0];""")
        body = "#extension GL_EXT_control_flow_attributes : require\n" + body.replace(
            "for (uint n", "[[unroll]] for (uint n")
        write_pair("x.spv", "100", "2", body=body)
        waves = self.compare("--radv", "--no-run")[1]["all"]["metrics"]["waves"]
        self.assertGreater(waves["sum"]["after"], waves["sum"]["before"])
        self.assertEqual((waves["helped"], waves["hurt"]), (1, 0))

    def test_specialization(self) -> None:
        write_pair("x.spv", "Hashed(i, kRounds)", "i")
        for options, helped, status in (((), 0, 0), (("--spec", "7=4"), 1, 1)):
            _, report = self.compare("--radv", *options, status=status)
            self.assertEqual(report["all"]["metrics"]["instructions"]["helped"], helped)

    def test_chips(self) -> None:
        write_pair("x.spv", CHEAP, CHEAP)
        self.assertIn("NAVI21", self.compare("--radv", "--no-run")[1]["compiler"])
        self.assertIn("VEGA10", self.compare("--chip", "vega10", "--no-run")[1]["compiler"])
        self.refuses("cannot start RADV for the chip 'abacus'", "--chip", "abacus", "a", "b")

    def test_a_gpu_comes_first(self) -> None:
        write_pair("x.spv", COSTLY, CHEAP)
        # This makes RADV show a GPU that is not there.
        _, report = self.compare("--no-run", env={"RADV_FORCE_FAMILY": "navi10"})
        self.assertIn("NAVI10", report["compiler"])
        self.assertEqual(report["all"]["better"], 1)

    def test_a_device_with_no_counts(self) -> None:
        write_pair("x.spv", COSTLY, CHEAP)
        text, report = self.compare("--device", "llvmpipe")
        self.assertIn("reports none; try --radv", text)
        self.assertEqual(list(report["all"]["metrics"]), ["spirv_bytes"])

    def test_radv_alone(self) -> None:
        write_pair("x.spv", COSTLY, CHEAP)
        text, report = self.compare("--radv", env={"VK_DRIVER_FILES": RADV})
        self.assertEqual(report["all"]["better"], 1)
        if report["runner"] is None:  # Or else this machine has an AMD GPU.
            self.assertIn("no device that can run shaders", text)
            self.assertIn("1 not run", text)


class Results(InFolder):
    def run_both(self, *options: str, status: int = 0) -> tuple[str, Report]:
        return self.compare("--device", "llvmpipe", *options, status=status)

    def test_a_difference_in_each_stage(self) -> None:
        for stage in ("comp", "vert", "frag"):
            write_pair(f"right.{stage}.spv", COSTLY, CHEAP, stage)
            write_pair(f"wrong.{stage}.spv", "5000", "i == 3 ? 6000 : 5000", stage)
        text, report = self.run_both(status=1)
        for name, result in by_name(report, "result").items():
            self.assertEqual(result, "same" if name.startswith("right") else "different", name)
        self.assertIn("different: wrong.comp.spv: 0.0[0] word 3 is 6000, not 5000\n", text)
        self.assertIn("Results: 3 same, 3 different, 0 varying by themselves, 0 not run", text)
        self.run_both("--no-run")

    def test_what_cannot_run(self) -> None:
        write_pair("mesh.spv", "1", "2", "mesh")
        write_pair("geometry.spv", "1", "2", "geom")
        write_pair("idle.spv", "1", "2", "frag", "void main() { discard; }")
        write_pair("pointer.spv", "1", "2", body="""#extension GL_EXT_buffer_reference : require
            layout(buffer_reference) buffer Out { uint word; };
            layout(push_constant) uniform Push { Out target; };
            void main() { target.word = 5000 + X; }""")
        text, _ = self.run_both()
        self.assertIn("0 same, 0 different, 0 varying by themselves, 4 not run", text)
        for line in ("mesh.spv: mesh shaders cannot be run", "geometry.spv: the module has no",
                     "idle.spv: it writes nothing", "pointer.spv: it would take seeded words"):
            self.assertIn(f"not run: {line}", text)
        self.assertIn("different: pointer.spv", self.run_both("--addresses", "1", status=1)[0])

    def test_writing_where_before_does_not(self) -> None:
        write_shader("a/x.spv", "1", "frag", STAGES["frag"].replace("X;", "X; discard;"))
        write_shader("b/x.spv", "1", "frag")
        self.run_both(status=1)

    def test_declarations_of_one_version_alone(self) -> None:
        for stage in ("vert", "frag"):
            # Binding 0 is the one that the runner would take for itself.
            more = f"""layout(binding = 0) uniform Spare {{ uint spare; }};
                layout(location = 3) in float extra;
                {STAGES[stage]}"""
            for folder, other in (("a", "b"), ("b", "a")):
                write_shader(f"{folder}/{folder}.{stage}.spv", CHEAP, stage)
                write_shader(f"{other}/{folder}.{stage}.spv", f"{CHEAP} + spare / 4 + uint(extra)",
                             stage, more)
        self.assertIn("Results: 4 same", self.run_both()[0])
        write_shader("b/a.frag.spv", f"{CHEAP} + uint(100 * extra)", "frag", more)
        self.assertIn("Results: 3 same, 1 different", self.run_both(status=1)[0])

    def test_varying(self) -> None:
        write_pair("clock.spv", "clock2x32ARB().x", "clock2x32ARB().x + 1")
        self.assertIn("0 different, 1 varying by themselves", self.run_both()[0])
        write_pair("clock.spv", "5000", "clock2x32ARB().x")
        self.assertIn("different: clock.spv: only AFTER varies", self.run_both(status=1)[0])

    def test_seeds(self) -> None:
        write_pair("x.spv", "5000 + Hashed(table[0] + 4 * table[1] + 16 * table[2], 1)", "0")
        one, again, other = (by_name(self.run_both("--seed", seed, status=1)[1], "result_detail")
                             for seed in ("1", "1", "2"))
        self.assertEqual(one, again)
        self.assertNotEqual(one, other)

    def test_tolerance(self) -> None:
        write_pair("float.spv", "floatBitsToUint(1.0)", "floatBitsToUint(1.001)")
        text, report = self.run_both(status=1)
        self.assertIn("In 1 of the different ones, only floats differ, by up to 0.001 of", text)
        self.assertAlmostEqual(report["modules"][0]["float_distance"], 0.001, 5)
        self.run_both("--tolerance", "1e-4", status=1)
        self.assertIn("0 same, 1 close, 0 different", self.run_both("--tolerance", "1e-2")[0])
        write_pair("count.spv", "5000", "5001")
        write_pair("negative.spv", "uint(-5000)", "uint(-5001)")
        self.assertIn("1 close, 2 different", self.run_both("--tolerance", "1e-2", status=1)[0])


class Faults(InFolder):
    def with_faults(self, *options: str, status: int = 0) -> Report:
        write_pair("z.spv", COSTLY, CHEAP)
        _, report = self.compare("--radv", "--device", "llvmpipe", *options, status=status,
                                 env=FAULTY)
        last = report["modules"][-1]
        self.assertEqual((last["name"], last["better"], last["result"]), ("z.spv", True, "same"))
        return report

    def test_a_crash_costs_one_module(self) -> None:
        write_pair("compile.spv", CRASH, CRASH)
        write_pair("run.spv", CRASH_WHEN_RUN, CRASH_WHEN_RUN)
        compiling, running, _ = self.with_faults("--jobs", "1")["modules"]
        self.assertEqual(compiling["status"], "not compiled")
        self.assertIn("the process was ended by a signal", compiling["problem"])
        self.assertEqual((running["status"], running["result"]), ("compared", "not run"))
        self.assertIn("signal", running["result_detail"])

    def test_a_hang_costs_one_module(self) -> None:
        write_pair("hang.spv", HANG, HANG)
        write_pair("only-after.spv", "1", HANG)
        hanging, only_after, _ = self.with_faults("--timeout", "10", status=3)["modules"]
        self.assertEqual(only_after["problem"], "AFTER does not compile: no answer in 20 s")
        self.assertEqual(hanging["problem"], "no answer in 10 s")
        self.assertEqual(hanging["result_detail"], "no answer in 10 s")

    def test_a_fault_of_after_alone(self) -> None:
        write_pair("compile.spv", "1", CRASH)
        write_pair("run.spv", "1", CRASH_WHEN_RUN)
        report = self.with_faults(status=3)
        self.assertEqual(report["all"]["statuses"]["failed"], 2)
        self.assertIn("AFTER does not compile", report["modules"][0]["problem"])
        self.assertIn("AFTER does not run", report["modules"][1]["problem"])


class Files(InFolder):
    def test_unpaired_and_invalid(self) -> None:
        write_pair("good.spv", CHEAP, CHEAP)
        write_shader("a/one/x.spv", CHEAP)
        write_shader("b/two/x.spv", CHEAP)
        for folder in ("a", "b"):
            Path(folder, "text.spv").write_text("no module")
            Path(folder, "dangling.spv").symlink_to("nowhere")
            Path(folder, "notes.txt").touch()
        text, report = self.compare("--radv", "--no-run")
        self.assertEqual(by_name(report, "status"), {
            "good.spv": "compared", "one/x.spv": "unpaired", "two/x.spv": "unpaired",
            "text.spv": "invalid", "dangling.spv": "invalid"})
        self.assertIn("unpaired: one/x.spv: only in a\nunpaired: two/x.spv: only in b\n", text)
        self.assertIn("Modules: 1 compared, 2 invalid, 2 unpaired", text)

    def test_only_after_is_unfit(self) -> None:
        write_pair("cut.spv", CHEAP, CHEAP)
        Path("b/cut.spv").write_bytes(Path("a/cut.spv").read_bytes()[:-4])
        write_shader("a/stage.spv", CHEAP)
        write_shader("b/stage.spv", CHEAP, "frag")
        text, _ = self.compare("--radv", "--no-run", status=3)
        self.assertIn("failed: cut.spv: b/cut.spv is not valid for Vulkan", text)
        self.assertIn("failed: stage.spv: AFTER is not a compute shader", text)

    def test_refusals(self) -> None:
        write_pair("x.spv", CHEAP, CHEAP)
        Path("empty").mkdir()
        Path("bad.spv").touch()
        self.refuses("two modules or two folders", "a")
        self.refuses("not one of each", "a", "b/x.spv")
        self.refuses("missing does not exist", "a", "missing")
        self.refuses("no .spv file has the same path", "a", "empty")
        self.refuses("no module could be compared", "--radv", "bad.spv", "bad.spv")
        write_shader("geometry.spv", "1", "geom")
        self.refuses("no module could be compared", "--radv", "geometry.spv", "geometry.spv")
        self.refuses("unknown option --fast", "--fast", "a", "b")
        self.refuses("--jobs needs a number from 1 up", "--jobs=0", "a", "b")
        self.refuses("--tolerance needs a fraction", "--tolerance", "nan", "a", "b")
        self.refuses("needs a value", "a", "b", "--json")
        self.refuses("need a file each", "a", "b", "--json", "-", "--chart", "-")
        self.refuses("has 'abacus' in its name", "--radv", "--device", "abacus", "a", "b")
        self.refuses("try --radv", "a", "b", env={"VK_DRIVER_FILES": "none.json"})

    def test_a_report_replaces_no_module(self) -> None:
        write_pair("x.spv", CHEAP, CHEAP)
        self.refuses("b/x.spv", "--radv", "--no-run", "--json", "b/x.spv", "a", "b")
        self.assertEqual(Path("b/x.spv").read_bytes(), Path("a/x.spv").read_bytes())


class Reports(InFolder):
    def test_json_in_place_of_the_text(self) -> None:
        write_pair("x.spv", COSTLY, CHEAP)
        done = self.spirv_run("compare", "--radv", "--no-run", "--json", "-", "a", "b")
        self.assertEqual(done.stderr, "")
        report = json.loads(done.stdout)
        self.assertEqual(report["version"], 1)
        module = report["modules"][0]
        self.assertEqual(module["metrics"]["spirv_bytes"]["after"], Path("b/x.spv").stat().st_size)
        self.assertEqual(module["metrics"]["registers"]["before"],
                         module["statistics"]["before"]["VGPRs"])

    def test_chart(self) -> None:
        write_pair("gain.spv", COSTLY, CHEAP)
        write_pair("loss.spv", "i", "Hashed(i, 8)")
        self.compare("--radv", "--no-run", "--chart", "chart.svg")
        parts = list(ElementTree.parse("chart.svg").getroot())
        texts = [part.text for part in parts]
        self.assertIn("instructions: 1 helped and 1 hurt, of 2", texts)
        gain, loss = (parts[texts.index(name) + 1].attrib for name in ("gain.spv", "loss.spv"))
        self.assertNotEqual(gain["fill"], loss["fill"])
        # They start at one axis, and go opposite ways.
        self.assertGreater(min(float(gain["width"]), float(loss["width"])), 0)
        self.assertAlmostEqual(float(gain["x"]) + float(gain["width"]), float(loss["x"]), 1)

    def test_odd_names_stay_text(self) -> None:
        markup, controls, long = '<b>&amp; "é\\.spv', "\x1b[2J\n\x9b\uffff.spv", "é" * 90 + "x.spv"
        for name in (markup, controls, long, os.fsdecode(b"\xff.spv")):
            write_pair(name, "i + 5000", "5000")
        text, report = self.compare("--radv", "--no-run", "--chart", "chart.svg")
        self.assertCountEqual(by_name(report, "name"), [markup, controls, long, "\ufffd.spv"])
        labels = [part.text for part in ElementTree.parse("chart.svg").getroot()]
        for shown in (markup, "\ufffd[2J\ufffd\ufffd\ufffd.spv", "\ufffd.spv"):
            self.assertIn(shown, labels)
            self.assertIn(shown, text)
        self.assertIn("..." + "é" * 25 + "x.spv", labels)

    def test_progress_on_a_terminal(self) -> None:
        for name in ("x.spv", "y.spv"):
            write_pair(name, CHEAP, CHEAP)
        screen, terminal = pty.openpty()
        done = subprocess.run([PROGRAM, "compare", "--radv", "--no-run", "a", "b"], check=True,
                              stdout=subprocess.PIPE, stderr=terminal)
        shown = b""
        while not shown.endswith(b"\r\x1b[K"):
            shown += os.read(screen, 4096)
        self.assertRegex(shown, rb"^\r\[\.+\] 0/2\r\[#+\.+\] 1/2\r\[#+\] 2/2\r")
        self.assertNotIn(b"\r", done.stdout)


class Measuring(InFolder):
    def test_robust_access_is_only_for_results(self) -> None:
        write_pair("x.spv", COSTLY, CHEAP)

        def devices_of(*arguments: str, **env: str) -> set[str]:
            Path("log").write_text("")
            self.spirv_run(*arguments, env={**FAULTY, "FAULTY_DRIVER_LOG": "log", **env})
            return set(Path("log").read_text().split())

        self.assertEqual(devices_of("compare", "--radv", "--no-run", "a", "b"), {"plain"})
        self.assertEqual(devices_of("statistics", "b/x.spv", RADV_FORCE_FAMILY="navi21"), {"plain"})
        self.assertEqual(devices_of("time", "--device", "llvmpipe", "b/x.spv"), {"plain"})
        self.assertEqual(devices_of("run", "--device", "llvmpipe", "b/x.spv"), {"robust"})

    def test_timestamps_that_wrap(self) -> None:
        write_shader("x.spv", CHEAP)
        done = self.spirv_run("time", "--device", "llvmpipe", "x.spv", env=FAULTY)
        self.assertIn("x.spv\tdispatch_ms\t0.002\n", done.stdout)


if __name__ == "__main__":
    unittest.main()
