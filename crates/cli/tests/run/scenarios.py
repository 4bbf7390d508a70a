"""What driver_calls.cpp must see and be told under `cukit run`, on a GPU and on the mock driver."""

import os
import subprocess

from support import HERE, JSON, cukit, json_reports, line_of

PROGRAM = os.environ["TEST_DRIVER_CALLS"]
SOURCE = (HERE / "driver_calls.cpp").read_text().splitlines()
WAITS = [
    "context",
    "stream",
    "copy",
    "pageable",
    "query",
    "event",
    "event_query",
    "other_stream",
    "destroyed_stream",
    "other_thread",
    "host_function",
    "callback",
    "exit",
    "reset",
    "reset_after_destroy",
    "legacy_query",
    "two_devices",
]


def lines(*comments):
    return [line_of(comment, SOURCE) for comment in comments]


def launch_lines(report):
    """The line of each site, above the program's own helper."""
    stacks = ([frame["line"] for frame in site["frames"]] for site in report["launched"]["sites"])
    return [next(line for line in stack if line not in lines("innermost")) for stack in stacks]


class Scenarios:
    """A mixin for a `Case`, whose `driver(dump)` gives the variables of a run."""

    def report(self, scenario, dump, *options, env=None):
        """Holds a run against the plain program's, and gives its one report."""
        env = self.driver(dump) | JSON | (env or {})
        plain = subprocess.run(
            [PROGRAM, scenario], env=os.environ | env, capture_output=True, text=True, check=False
        )
        if plain.returncode == 77:
            self.skipTest("there are too few GPUs")
        run = cukit("run", *options, PROGRAM, scenario, env=env)
        self.assertEqual((plain.returncode, run.returncode), (0, 1), run.stderr)
        self.assertEqual(run.stdout, plain.stdout)
        (report,) = json_reports(run.stderr)
        return report

    def assert_launched(self, report, *comments):
        self.assertEqual(launch_lines(report), lines(*comments))
        self.assertEqual(report["launched"]["note"] is None, len(comments) == 1)

    def test_each_way_to_wait_gives_the_plain_status_and_the_launch(self):
        for scenario in WAITS:
            with self.subTest(scenario):
                report = self.report(scenario, "exited")
                self.assertEqual((report["status"], report["expression"]), (700, "last_store"))
                if scenario != "two_devices":
                    self.assert_launched(report, "the bad store")

    def test_each_way_to_launch_is_recorded(self):
        self.assert_launched(self.report("per_thread", "exited"), "per thread")
        self.assert_launched(self.report("extended", "load"), "extended")
        self.assert_launched(self.report("reloaded", "load"), "reloaded")

    def test_the_arguments_tell_which_of_several_launches_it_was(self):
        report = self.report("three_loads", "load")
        self.assert_launched(report, "the bad load")
        frames = report["launched"]["sites"][0]["frames"]
        names = [frame["function"].rsplit("::", 1)[-1] for frame in frames]
        self.assertEqual(names, ["launch", "three_loads", "main"])
        self.assertEqual(frames[1]["text"], SOURCE[frames[1]["line"] - 1].strip())

    def test_sync_finds_the_launch(self):
        self.assert_launched(self.report("two_stores", "exited", "--sync"), "the bad store")

    def test_a_graph_has_its_launch_and_its_capture(self):
        report = self.report("graph", "graph")
        self.assert_launched(report, "the graph")
        ((_, capture, *_),) = report["launched"]["sites"][0]["captured"]
        self.assertEqual([capture["line"]], lines("the capture"))

    def test_a_program_that_never_waits_is_told_by_a_launch(self):
        self.assert_launched(self.report("never_waiting", "load"), "the first of many")

    def test_without_a_dump_there_are_the_launches_since_the_last_wait(self):
        env = {"CUDA_ENABLE_COREDUMP_ON_EXCEPTION": "0"}
        report = self.report("two_stores", "exited", env=env)
        self.assertEqual((report["name"], report["kernels"]), ("cudaErrorIllegalAddress", []))
        self.assert_launched(report, "the bad store", "a good store")
        report = self.report("two_stores", "exited", "--sync", env=env)
        self.assertEqual(launch_lines(report), lines("the bad store"))

    def test_a_correct_program_sees_nothing(self):
        run = cukit("run", PROGRAM, "correct", env=self.driver("load"))
        seen = "nodes 2,graph 0,the host function ran,stream 0,copy 0,busy 600,release 0,other 0,"
        seen += "ready 0,first 0,later 0,"
        self.assertEqual((run.returncode, run.stdout, run.stderr), (0, seen.replace(",", "\n"), ""))

    def test_a_probe_does_not_tie_blocking_streams_together(self):
        run = cukit("run", PROGRAM, "gated", env=self.driver("load"))
        self.assertEqual((run.returncode, run.stdout, run.stderr), (0, "first 0\nlater 0\n", ""))

    def test_a_hang_has_the_launch_of_its_kernel(self):
        run = cukit("run", "--timeout=3", PROGRAM, "hang", env=self.driver("hang") | JSON)
        (report,) = json_reports(run.stderr)
        self.assertEqual((run.returncode, launch_lines(report)), (124, lines("the endless kernel")))
