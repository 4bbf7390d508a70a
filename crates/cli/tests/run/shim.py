"""The shim of `cukit run`, on the mock driver. on_gpu.py runs the same scenarios on a real one."""

import json
import os
import shutil
import signal
import subprocess
import sys
import unittest
from pathlib import Path

from on_mock import OnMock
from scenarios import PROGRAM, Scenarios, launch_lines, lines
from support import CUKIT, HERE, JSON, cukit, json_reports, line_of


class Shim(Scenarios, OnMock):
    def run_script(self, script, *options, env=None):
        env = self.driver("exited") | (env or {})
        return cukit("run", *options, "sh", "-c", script, PROGRAM, env=env)

    def test_the_mock_loses_a_fault_without_the_shim(self):
        dumps = {"CUDA_ENABLE_COREDUMP_ON_EXCEPTION": "1", "CUDA_COREDUMP_FILE": "/dev/null"}
        env = os.environ | self.driver("exited") | dumps
        self.assertEqual(
            subprocess.check_output([PROGRAM, "stream"], env=env), b"first 0\nlater 0\n"
        )

    def test_an_assertion_keeps_its_status_though_the_driver_calls_it_a_trap(self):
        report = self.report("stream", "assert", env={"MOCK_STATUS": "710"})
        self.assertEqual(report["name"], "cudaErrorAssert")

    def test_a_driver_that_never_reports_the_fault_still_gives_a_failure(self):
        run = self.run_script('"$0" stream', env={"MOCK_DELAY": "999999999"})
        self.assertEqual((run.returncode, run.stdout.splitlines()[0]), (1, "first 700"))
        self.assertIn("wrote a dump but reported no fault", run.stderr)

    def test_launches_that_the_dump_cannot_tell_apart_are_all_listed(self):
        report = self.report("two_stores", "exited")
        self.assert_launched(report, "the bad store", "a good store")
        self.assertIn("The dump does not tell which", report["launched"]["note"])

    def test_the_text_has_the_launch_with_its_callers(self):
        run = cukit("run", PROGRAM, "three_loads", env=self.driver("load"))
        innermost, bad = lines("innermost", "the bad load")
        self.assertRegex(
            run.stderr,
            rf"\n  launched: in .*launch, at .*/driver_calls.cpp:{innermost}\n +return how.*\n"
            rf" +called from .*three_loads, at .*:{bad}\n.*\n +called from main, .*\n.*\n  next:",
        )

    def test_the_stubs_of_nvcc_are_left_out(self):
        source = (HERE / "launch_stubs.cu").read_text().splitlines()
        stacks = (["template"], ["plain", "the layer"])
        expected = [[line_of(comment, source) for comment in stack] for stack in stacks]
        env = JSON | {"LD_LIBRARY_PATH": str(self.mock)}
        for stubs in os.environ["TEST_STUBS"].split(":"):
            link = [os.environ["TEST_CXX"], stubs, os.environ["TEST_MOCK_RUNTIME"], "-L", self.mock]
            subprocess.run([*link, "-l:libcuda.so.1", "-o", self.folder / "stubs"], check=True)
            (report,) = json_reports(cukit("run", self.folder / "stubs", env=env).stderr)
            sites = report["launched"]["sites"]
            self.assertEqual([[frame["line"] for frame in it["frames"]] for it in sites], expected)

    def test_without_debugging_information_there_is_the_function(self):
        program = self.folder / "program"
        subprocess.run(["strip", "--strip-debug", PROGRAM, "-o", program], check=True)
        run = cukit("run", program, "three_loads", env=self.driver("load"))
        self.assertRegex(run.stderr, r"called from .*three_loads\+0x\w+\n +called from main\+0x")

    def test_a_librarys_kernel_gets_no_advice_to_recompile(self):
        for name, advice in (("program", "-lineinfo"), ("libcublas.so", "is a library's")):
            program = shutil.copy(PROGRAM, self.folder / name)
            run = cukit("run", program, "extended", env=self.driver("no_lineinfo") | JSON)
            (report,) = json_reports(run.stderr)
            self.assertIn(advice, report["next"])
            self.assertEqual("-lineinfo" in report["next"], name == "program")

    def test_a_dump_that_would_do_harm_or_cannot_be_had_is_explained(self):
        (self.folder / "control").touch()
        for name, value, cause in [
            ("CUDA_MPS_PIPE_DIRECTORY", str(self.folder), "would fault its other clients"),
            ("MOCK_VERSION", "12020", "before CUDA 12.4 would put all device memory"),
            ("CUDA_INJECTION64_PATH", "tool.so", "as by a profiler"),
            ("CUDA_DISABLE_PTX_JIT", "1", "PTX compiler for that: CUDA_DISABLE_PTX_JIT"),
        ]:
            report = self.report("stream", "exited", env={name: value})
            self.assertIn(cause, report["found"])
            self.assertEqual(
                (report["kernels"], launch_lines(report)), ([], lines("the bad store"))
            )

    def test_a_driver_that_writes_no_dump_still_gives_a_report(self):
        run = self.run_script('env -u MOCK_DUMP "$0" stream', env=JSON)
        (report,) = json_reports(run.stderr)
        self.assertEqual((run.returncode, launch_lines(report)), (1, lines("the bad store")))
        self.assertIn("The driver wrote no dump", report["found"])

    def test_a_timeout_without_a_dump_has_the_latest_launches(self):
        env = self.driver("hang") | JSON | {"MOCK_VERSION": "12020"}
        run = cukit("run", "--timeout=2", PROGRAM, "host_hang", env=env)
        (report,) = json_reports(run.stderr)
        self.assertEqual((run.returncode, launch_lines(report)), (124, lines("the first launch")))

    def test_with_a_users_own_file_the_driver_aborts_before_the_wait_ends(self):
        env = self.driver("exited") | JSON | {"CUDA_COREDUMP_FILE": str(self.folder / "core")}
        run = cukit("run", PROGRAM, "stream", env=env)
        self.assertEqual((run.returncode, run.stdout), (-signal.SIGABRT, ""))
        self.assert_launched(json_reports(run.stderr)[0], "the bad store")

    def test_a_kept_dump_is_the_only_file_that_stays(self):
        kept = self.folder / "12:30"
        self.report("stream", "exited", "--keep-dump", kept)
        (dump,) = kept.iterdir()
        self.assertEqual(dump.read_bytes(), (self.folder / "exited").read_bytes())

    def test_each_process_has_its_report_and_the_last_lines_repeat_them(self):
        run = self.run_script('"$0" stream; "$0" correct; "$0" copy; sleep 6; echo noise >&2')
        *_, noise, first, second = run.stderr.splitlines()
        self.assertEqual((run.returncode, noise, first), (1, "noise", second))
        self.assertRegex(first, r"last_store faulted.*launched at .*:\d+\. The report is above\.$")

    def test_a_process_that_gets_past_the_shim_runs_as_without_cukit(self):
        past = f'LD_LIBRARY_PATH="{self.mock}" "$0"'
        self.assertEqual(self.run_script(f"{past} stream").stdout, "first 700\nlater 700\n")
        self.assertIn("past cukit", self.run_script(f"{past} host_hang", "--timeout=2.5").stderr)

    def test_a_driver_that_a_script_adds_behind_the_shim_is_named(self):
        other = shutil.copytree(self.mock, self.folder / "compat")
        path = f'"${{LD_LIBRARY_PATH%%:*}}:{other}"'
        run = self.run_script(f'LD_LIBRARY_PATH={path} "$0" correct')
        self.assertIn(f"in place of its own {other}/libcuda.so.1", run.stderr)

    def test_a_launch_that_has_left_the_ring_is_still_a_candidate(self):
        found = launch_lines(self.report("pushed_out", "exited"))
        self.assertLessEqual(set(lines("one of many", "the bad store")), set(found))

    def test_a_program_that_is_rebuilt_meanwhile_gets_no_lines(self):
        program = shutil.copy(PROGRAM, self.folder)
        # cukit is stopped meanwhile, so that it reports only afterwards.
        code = f'"{program}" stream; touch -d tomorrow "{program}"'
        run = self.run_script(f"kill -STOP $PPID; {code}; kill -CONT $PPID", env=JSON)
        (site,) = json_reports(run.stderr)[0]["launched"]["sites"]
        self.assertEqual({frame["line"] for frame in site["frames"]}, {None})

    def test_without_the_ptx_compiler_the_program_runs_with_no_dump(self):
        (self.mock / "libnvidia-ptxjitcompiler.so.1").write_text("damaged")
        self.assertIn("needs the driver's PTX compiler", self.report("stream", "exited")["found"])

    def run_python(self, code, *options, dump="exited"):
        start = "import ctypes, os, signal; cuda = ctypes.CDLL('libcuda.so.1'); cuda.cuInit(0)\n"
        return cukit("run", *options, sys.executable, "-uc", start + code, env=self.driver(dump))

    def test_the_shim_has_no_name_that_the_driver_lacks(self):
        code = "print([hasattr(cuda, 'cuCtxSynchronize' + form) for form in ('', '_v2')])"
        self.assertEqual(self.run_python(code).stdout, "[True, False]\n")

    def test_a_child_of_a_cuda_process_has_no_dumps_without_the_shim(self):
        child = f'LD_LIBRARY_PATH="{self.mock}" "{PROGRAM}" stream'
        self.assertEqual(self.run_python(f"os.system({child!r})").stdout, "first 700\nlater 700\n")

    def test_after_a_timeout_the_program_can_still_use_the_gpu(self):
        code = (
            "kernel = ctypes.c_void_p(); cuda.cuModuleGetFunction(ctypes.byref(kernel), 0, b'k')\n"
        )
        code += "cuda.cuLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 0, None, None, None)\n"
        code += "signal.signal(signal.SIGTERM, lambda *_: print(cuda.cuCtxSynchronize()))\n"
        run = self.run_python(code + "signal.pause()", "--timeout=2", dump="hang")
        self.assertEqual((run.returncode, run.stdout), (124, "0\n"))

    def test_an_exit_waits_for_a_driver_that_is_still_busy_with_a_large_dump(self):
        self.report("exit", "exited", env={"MOCK_TIDY_MS": "1500"})

    def test_a_deadlock_inside_cupti_ends_the_process_with_a_report(self):
        cupti = shutil.copy(self.mock / "libcuda.so.1", self.mock / "libcupti.so.13")
        profiled = f"import ctypes; ctypes.CDLL({str(cupti)!r})\n"
        profiled += "kernel, far = ctypes.c_void_p(), ctypes.c_int64(1 << 38)\n"
        profiled += "cuda.cuModuleGetFunction(ctypes.byref(kernel), 0, b'_Z1k')\n"
        profiled += "arguments = (ctypes.c_void_p * 2)(*[ctypes.addressof(far)] * 2)\n"
        profiled += "cuda.cuLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 0, None, arguments, None)\n"
        run = self.run_python(profiled + "print(cuda.cuCtxSynchronize())")
        self.assertEqual((run.returncode, run.stdout), (-signal.SIGABRT, ""))
        self.assertRegex(run.stderr, "(?s)a profiler has run.*at <string>:6")

    def test_a_long_host_function_is_no_deadlock(self):
        code = "import time; open('/proc/self/comm', 'w').write('cuda-EvtHandlr')\n"
        run = self.run_python(code + "while time.process_time() < 8: pass")
        self.assertEqual((run.returncode, run.stderr), (0, ""))

    def test_a_process_without_cuda_is_not_touched(self):
        run = self.run_script("cat /proc/self/maps; printenv LD_PRELOAD")
        self.assertNotRegex(run.stdout, "libcuda|libcukit")

    def test_a_run_inside_a_run_reports_once(self):
        run = cukit("run", CUKIT, "run", PROGRAM, "stream", env=self.driver("exited") | JSON)
        self.assertEqual((run.returncode, run.stdout), (1, "first 700\nlater 700\n"))
        self.assert_launched(json.loads(run.stderr), "the bad store")

    def test_cukit_may_be_installed_under_a_name_with_a_space(self):
        prefix = Path(CUKIT).resolve().parents[1]
        (library,) = prefix.glob("lib*/**/cukit/libcukit-shim.so")
        for file in (prefix / "bin/cukit", library):
            (self.folder / file.relative_to(prefix)).parent.mkdir(parents=True)
            shutil.copy(file, self.folder / file.relative_to(prefix))
        for name in ("include", "share"):
            (self.folder / name).symlink_to(prefix / name)
        words = [self.folder / "bin/cukit", "run", PROGRAM, "stream"]
        env = os.environ | self.driver("exited")
        run = subprocess.run(words, env=env, capture_output=True, text=True, check=False)
        self.assertEqual((run.returncode, run.stdout), (1, "first 700\nlater 700\n"))


if __name__ == "__main__":
    unittest.main()
