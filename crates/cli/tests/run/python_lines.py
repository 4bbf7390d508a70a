"""The Python line of a launch, on the mock driver. TEST_PYTHONS names more interpreters, as PATH does."""

import os
import sys
import unittest

from on_mock import OnMock
from support import HERE, JSON, cukit, json_reports, line_of

SCRIPT = HERE / "python_launches.py"
SOURCE = SCRIPT.read_text(encoding="utf-8").splitlines()
PYTHONS = [sys.executable, *filter(None, os.environ.get("TEST_PYTHONS", "").split(":"))]


def at(comment):
    return (str(SCRIPT), line_of(comment, SOURCE))


class PythonLines(OnMock):
    def run_scenario(self, python, scenario, **env):
        env = self.driver("load") | {"PYTHONPATH": str(HERE / "site-packages")} | env
        return cukit("run", python, "-B", SCRIPT, scenario, env=env)

    def assert_stack(self, scenario, *expected):
        for python in PYTHONS:
            with self.subTest(python):
                run = self.run_scenario(python, scenario, **JSON)
                self.assertEqual(run.returncode, 1, run.stderr)
                (report,) = json_reports(run.stderr)
                (site,) = report["launched"]["sites"]
                stack = [(frame["file"], frame["line"]) for frame in site["frames"]]
                self.assertEqual(stack[: len(expected)], list(expected))
        return site["frames"]

    def test_the_users_own_lines_come_without_the_frameworks(self):
        lines = [at("in the generator"), at("the caller of the generator"), at("top")]
        frames = self.assert_stack("nested", *lines)
        self.assertEqual([frame["function"] for frame in frames], ["forward", "nested", "<module>"])
        self.assertEqual(frames[0]["text"], "yield launch(index)  # in the generator")

    def test_names_may_be_any_text(self):
        frames = self.assert_stack("unicode", ("<größe ☃>", 301), at("evaluated"))
        self.assertEqual(frames[1]["function"], "größe")

    def test_a_file_comes_before_code_that_was_only_text(self):
        self.assert_stack("generated", at("generated"), at("top"))

    def test_code_that_takes_the_place_of_freed_code_has_its_own_line(self):
        self.assert_stack("notebook", ("<cell>", 6), at("the cell"))

    def test_a_backward_pass_has_the_line_that_started_it(self):
        self.assert_stack("backward", at("backward"), at("top"))
        self.assert_stack("beside_backward", at("backward beside another thread"))

    def test_a_forked_worker_that_ends_by_exit_is_not_lost(self):
        self.assert_stack("worker", at("in the worker"))

    @unittest.skipUnless("TEST_UNKNOWN_PYTHON" in os.environ, "scripts/checks/shim gives one")
    def test_an_unknown_python_gets_native_frames(self):
        run = self.run_scenario(os.environ["TEST_UNKNOWN_PYTHON"], "nested", **JSON)
        (report,) = json_reports(run.stderr)
        (site,) = report["launched"]["sites"]
        self.assertEqual((run.returncode, run.stdout), (1, "step 0\ncheckpoint saved\n"))
        self.assertIn("ffi_call", [frame["function"] for frame in site["frames"]])

    def test_the_program_handles_the_error_and_the_report_comes_last(self):
        run = self.run_scenario(sys.executable, "nested")
        self.assertEqual(run.stdout, "step 0\ncheckpoint saved\n")
        self.assertRegex(run.stderr, r"RuntimeError: CUDA error 700\n.*kernel bad_load faulted")


if __name__ == "__main__":
    unittest.main()
