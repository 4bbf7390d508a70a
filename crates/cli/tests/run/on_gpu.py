"""`cukit run` names the kernel and the line of real faults, in programs that do not link cukit."""

import importlib.util
import os
import subprocess
import sys
import unittest

from scenarios import Scenarios
from support import FAULTS, HERE, JSON, Case, cukit, json_reports

PROGRAM = os.environ["TEST_FAULTS"]
LAST_KERNEL = os.environ["TEST_LAST_KERNEL"]

TRITON = """import torch, triton, triton.language as tl
@triton.jit
def gather(x, far):
    i = tl.arange(0, 128)
    value = tl.load(x + i.to(tl.int64) * far)
    tl.store(x + i, value)
gather[(2,)](torch.zeros(128, device="cuda"), 1 << 36)
torch.cuda.synchronize()
"""

TORCH = """import torch
try:
    y = torch.zeros(10, device="cuda")[torch.tensor([3, 99], device="cuda")]
    y.sum().item()
finally:
    print("checkpoint saved")
"""

# The index goes bad between the passes, behind autograd's back.
BACKWARD = """import torch
x, index = torch.zeros(10, device="cuda", requires_grad=True), torch.tensor([3], device="cuda")
loss = x.gather(0, index).sum()
index.data.fill_(99)
loss.backward()
torch.cuda.synchronize()
"""

PROFILED = """import torch
with torch.profiler.profile(activities=[torch.profiler.ProfilerActivity.CUDA]):
    torch.ones(9, device="cuda").sum().item()
y = torch.zeros(10, device="cuda")[torch.tensor([3, 99], device="cuda")]
torch.cuda.synchronize()
"""


def launch_frame(report):
    (site,) = report["launched"]["sites"]
    return site["frames"][0]


class OnGpu(Scenarios, Case):
    def driver(self, _dump):
        return {}

    def only_report(self, *words, env=None):
        run = cukit("run", *words, env=JSON | (env or {}))
        self.assertNotEqual(run.returncode, 0)
        self.assertNotRegex(run.stdout, "cudaSuccess")
        self.output = run.stdout
        (report,) = json_reports(run.stderr)
        return report

    def report_of_python(self, source, *packages):
        for package in packages:
            if not importlib.util.find_spec(package):
                self.skipTest(f"{package} is not installed")
        (self.folder / "job.py").write_text(source)
        return self.only_report(sys.executable, self.folder / "job.py")

    def test_a_sound_program_is_left_alone(self):
        run = cukit("run", "--timeout=100", PROGRAM, "none")
        outcome = (run.returncode, run.stdout, run.stderr)
        self.assertEqual(outcome, (0, "The program went on, with cudaSuccess.\n", ""))

    def test_each_kind_of_fault_is_blamed_on_its_line(self):
        for mode in FAULTS:
            with self.subTest(mode):
                self.assert_blames(self.only_report(PROGRAM, mode), mode)
                self.assertEqual(self.output, f"The program went on, with {FAULTS[mode][0]}.\n")

    def test_a_bad_store_in_the_last_kernel_is_not_lost(self):
        report = self.only_report(LAST_KERNEL, "1")
        self.assertEqual((report["expression"], report["line"]), ("fill", 8))
        self.assertEqual(launch_frame(report)["function"], "main")

    def test_a_flood_of_bad_stores_is_reported_with_or_without_a_dump(self):
        self.assertEqual(self.only_report(LAST_KERNEL, "100000")["status"], 700)

    def test_a_hang_shows_where_the_warps_wait(self):
        self.assert_shows_the_hang(self.only_report("--timeout=3", PROGRAM, "hang"))

    def test_the_message_of_an_assert_is_not_lost(self):
        self.assertIn("index < 64` failed", cukit("run", PROGRAM, "assert").stderr)

    def test_a_launcher_s_worker_is_named_by_its_rank(self):
        launcher = 'RANK=0 "$0" none >/dev/null & RANK=1 "$0" load & wait'
        self.assertEqual(self.only_report("sh", "-c", launcher, PROGRAM)["rank"], 1)

    def test_a_users_own_settings_are_followed(self):
        own = {
            "CUDA_COREDUMP_FILE": str(self.folder / "mine.%h.%p"),
            "CUDA_COREDUMP_GENERATION_FLAGS": "skip_local_memory",
        }
        self.assert_blames(self.only_report(PROGRAM, "load", env=own), "load")
        self.assertEqual(len(list(self.folder.glob("mine.*"))), 1)

    def test_other_ways_to_compile(self):
        for mode, flags in (("inlined", ["-G"]), ("called", ["-rdc=true", "-lineinfo"])):
            with self.subTest(flags):
                program = self.folder / "faults"
                build = [os.environ["TEST_NVCC"], "-arch=native", *flags, HERE / "faults.cu"]
                subprocess.run([*build, "-o", program], check=True, capture_output=True)
                self.assert_blames(self.only_report(program, mode), mode)

    def test_a_triton_kernel_is_blamed_on_its_line_of_python(self):
        report = self.report_of_python(TRITON, "torch", "triton")
        self.assertEqual((report["expression"], report["line"]), ("gather", 5))
        self.assertEqual(report["file"], str(self.folder / "job.py"))
        self.assertEqual(launch_frame(report)["line"], 7)

    def test_a_bad_index_in_pytorch_has_its_kernel_and_its_line(self):
        report = self.report_of_python(TORCH, "torch")
        self.assertEqual(report["name"], "cudaErrorAssert")
        self.assertIn("index", report["expression"])
        self.assertEqual((launch_frame(report)["line"], self.output), (3, "checkpoint saved\n"))
        self.assertNotIn("-lineinfo", report["next"])

    def test_a_backward_pass_has_the_line_that_started_it(self):
        self.assertEqual(launch_frame(self.report_of_python(BACKWARD, "torch"))["line"], 5)

    def test_a_fault_after_a_profiler_has_its_candidates(self):
        sites = self.report_of_python(PROFILED, "torch")["launched"]["sites"]
        self.assertEqual({site["frames"][0]["line"] for site in sites}, {4})


if __name__ == "__main__":
    if subprocess.run([PROGRAM, "none"], capture_output=True, check=False).returncode != 0:
        print("skipped: there is no GPU")
        sys.exit(77)
    unittest.main(verbosity=2)
