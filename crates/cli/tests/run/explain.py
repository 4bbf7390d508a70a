"""`cukit explain`, on the dumps that record_dumps.py made on a GPU. It needs none itself."""

import gzip
import os
import re
import struct
import unittest

from record_dumps import LEFT_OUT
from support import CUKIT, FAULTS, HERE, SOURCE, Case, cukit, dump_of, json_reports, line_of

LOAD = gzip.decompress(dump_of("load").read_bytes())


def patched(dump, offset, layout, value):
    dump = bytearray(dump)
    struct.pack_into(layout, dump, offset, value)
    return dump


def headers_of_type(dump, kind):
    (start,), (count,) = struct.unpack_from("<Q", dump, 0x28), struct.unpack_from("<H", dump, 0x3C)
    offsets = range(start, start + 64 * count, 64)
    return [at for at in offsets if struct.unpack_from("<I", dump, at + 4)[0] == 0x80000000 + kind]


class Explain(Case):
    def report_of(self, subject, **options):
        run = cukit("explain", subject, env={"CUKIT_REPORT": "json"}, **options)
        self.assertEqual((run.returncode, run.stderr), (0, ""))
        (report,) = json_reports(run.stdout)
        return report

    def saved(self, data):
        (self.folder / "dump").write_bytes(data)
        return self.folder / "dump"

    def assert_refused(self, subject, cause):
        run = cukit("explain", subject)
        self.assertEqual((run.returncode, run.stdout), (2, ""))
        self.assertIn(cause, run.stderr)

    def test_each_kind_of_fault_is_blamed_on_its_line(self):
        for mode in FAULTS.keys() - LEFT_OUT:
            with self.subTest(mode):
                report = self.report_of(dump_of(mode))
                self.assert_blames(report, mode)
                self.assertIsNone(report["found"])

    def test_a_hang_shows_where_the_warps_wait(self):
        self.assert_shows_the_hang(self.report_of(dump_of("hang")))

    def test_a_warp_that_has_ended_gets_no_block(self):
        (kernel,) = self.report_of(dump_of("exited"))["kernels"]
        self.assertEqual((kernel["grid_dim"], kernel["places"][0]["block"]), (None, None))
        self.assertIn("They had ended", cukit("explain", dump_of("exited")).stdout)

    def test_a_stack_overflow_is_told_from_a_bad_index_into_shared_memory(self):
        stack = self.report_of(dump_of("stack"))
        self.assertIn("outside its stack", stack["meaning"])
        functions = [frame["function"] for frame in stack["kernels"][0]["places"][0]["frames"]]
        self.assertEqual(functions, ["descend", "descend", "too_deep"])
        self.assertIn("shared memory", self.report_of(dump_of("shared"))["meaning"])

    def test_the_text_report(self):
        inner, outer = line_of("called"), line_of("called, 1 up")
        file = "/proc/self/cwd/faults.cu"
        expected = f"""\
{file}:{inner}: kernel calling faulted: cudaErrorIllegalAddress (700)
  meaning:  The kernel used an address outside any allocation: a bad index, or a host or freed pointer.
  kernel:   calling(float*, long long), with grid [4, 1, 1] and block [64, 1, 1]
  warps:    1, in block [3, 0, 0], threads [32, 0, 0] to [63, 0, 0]
  source:   in fetch, at {file}:{inner}
                {SOURCE[inner - 1].strip()}
            called from calling, at {file}:{outer}
                {SOURCE[outer - 1].strip()}
  next:     Check each index and pointer there. compute-sanitizer would give the address.
  device:   0, NVIDIA H"""
        self.assertEqual(cukit("explain", dump_of("called")).stdout[: len(expected)], expected)

    def test_without_lineinfo_there_is_an_offset_and_the_flag_to_add(self):
        text = cukit("explain", dump_of("no_lineinfo")).stdout
        self.assertRegex(text, r"^cukit: kernel bad_load faulted: cudaErrorIllegalAddress")
        self.assertRegex(
            text, r"source: +in bad_load\+0x[0-9a-f]+0\n +next: +Compile with -lineinfo"
        )

    def test_the_process_that_explains_is_not_taken_for_the_one_that_faulted(self):
        report = self.report_of(self.saved(LOAD))
        self.assertEqual([report[key] for key in ("pid", "host", "rank")], [None] * 3)

    def test_the_source_may_be_missing_saved_on_windows_or_a_pipe(self):
        def text():
            report = self.report_of(dump_of("load"), cwd=self.folder)
            return report["kernels"][0]["places"][0]["frames"][0]["text"]

        source = self.folder / "faults.cu"
        self.assertIsNone(text())
        os.mkfifo(source)
        self.assertIsNone(text())
        source.unlink()
        source.write_bytes(b"\r\n" * (line_of("load") - 1) + b"\tx = 1; // gr\xf6\xdfe \x1b[2J\r\n")
        self.assertEqual(text(), "x = 1; // gr\ufffd\ufffde \ufffd[2J")

    def test_a_source_file_that_has_changed_is_not_quoted(self):
        # In the line table, a file's name is followed by its folder, its time and its size.
        sized = LOAD.replace(b"faults.cu\0\1\0\0", b"faults.cu\0\1\0\7")
        frame = self.report_of(self.saved(sized))["kernels"][0]["places"][0]["frames"][0]
        self.assertEqual((frame["line"], frame["text"]), (line_of("load"), None))

    def test_with_no_readable_module_nothing_is_guessed(self):
        blank = LOAD[:4] + LOAD[4:].replace(b"\x7fELF", b"none")
        report = self.report_of(self.saved(blank))
        self.assertEqual(
            report["headline"], "cukit: a kernel faulted: cudaErrorIllegalAddress (700)"
        )
        self.assertEqual(report["kernels"][0]["places"][0]["block"], [3, 0, 0])
        self.assertIn("Run under compute-sanitizer", report["next"])

    def test_a_return_address_that_follows_no_call_is_not_believed(self):
        dump = gzip.decompress(dump_of("called").read_bytes())
        for table in headers_of_type(dump, 8):
            entry, size = struct.unpack_from("<QQ", dump, table + 24)
            if size:
                (address,) = struct.unpack_from("<Q", dump, entry + 8)
                dump = patched(dump, entry + 8, "<Q", address - 16)
        (place,) = self.report_of(self.saved(dump))["kernels"][0]["places"]
        self.assertEqual([frame["function"] for frame in place["frames"]], ["fetch"])

    def test_a_second_fault_is_not_passed_over_in_silence(self):
        (table,) = headers_of_type(LOAD, 11)
        (first_entry,) = struct.unpack_from("<Q", LOAD, table + 24)
        report = self.report_of(self.saved(patched(LOAD, first_entry + 8, "<I", 6)))
        self.assert_blames(report, "load")
        self.assertIn("other faults", report["found"])

    def test_the_shorter_tables_of_an_old_driver_are_read(self):
        # Before driver 555, a multiprocessor's entry had 8 bytes.
        (table,) = headers_of_type(LOAD, 11)
        size, entry_size = struct.unpack_from("<Q16xQ", LOAD, table + 32)
        old = patched(patched(LOAD, table + 32, "<Q", size // entry_size * 8), table + 56, "<Q", 8)
        self.assert_blames(self.report_of(self.saved(old)), "load")

    def test_device_memory_in_a_dump_is_not_read(self):
        os.truncate(self.saved(LOAD), 1 << 40)
        self.assert_blames(self.report_of(self.folder / "dump"), "load")

    def test_a_cut_dump_is_refused(self):
        for length in (5, 64, 1000, len(LOAD) // 2, len(LOAD) - 1):
            self.assert_refused(self.saved(LOAD[:length]), "it is cut short")
        self.assert_refused(self.saved(b""), "it is empty")
        self.assert_refused(self.saved(dump_of("load").read_bytes()[:999]), "cannot be unpacked")

    def test_a_foreign_file_is_refused(self):
        self.assert_refused(HERE / "faults.cu", "it is not a GPU core dump")
        self.assert_refused(CUKIT, "it is a program or a library")
        self.assert_refused(self.saved(patched(LOAD, 16, "<H", 2)), "it is a cubin")
        self.assert_refused(self.saved(patched(LOAD, 18, "<H", 62)), "of a CPU process")
        self.assert_refused(self.folder, "it is not a regular file")
        self.assert_refused("/dev/zero", "it is not a regular file")
        self.assert_refused("no/such.dump", "No such file")

    def test_a_huge_file_is_refused(self):
        (start,) = struct.unpack_from("<Q", LOAD, 0x28)
        (devices,) = headers_of_type(LOAD, 9)
        (entry_size,) = struct.unpack_from("<Q", LOAD, devices + 56)
        many_sections = patched(patched(LOAD, 0x3C, "<H", 0), start + 32, "<Q", 1 << 33)
        for dump in (many_sections, patched(LOAD, devices + 32, "<Q", entry_size << 32)):
            os.truncate(self.saved(dump), 1 << 40)
            self.assert_refused(self.folder / "dump", "it is too large")

    def test_a_status_by_number_or_name(self):
        for word in ("700", " 700 ", "cudaErrorIllegalAddress", "cuda_error_illegal_address"):
            report = self.report_of(word)
            self.assertEqual(report["status"], 700)
            self.assertIn("outside any allocation", report["meaning"])
            self.assertIn("cukit run", report["next"])
        self.assertEqual(self.report_of("CUBLAS_STATUS_ALLOC_FAILED")["library"], "cuBLAS")
        self.assertEqual(self.report_of("0")["meaning"], "Nothing went wrong.")
        self.assert_refused("123456", "123456 is no status")
        self.assert_refused("-4", "-4 is no status")
        self.assert_refused("cudaErrorNonsense", "neither a file nor the name of a status")

    def test_the_dumps_hold_no_path_and_no_other_code(self):
        for path in (HERE / "dumps").iterdir():
            dump = gzip.decompress(path.read_bytes())
            paths = set(re.findall(rb"(?:/[a-z][\w.-]{2,}){2,}", dump))
            self.assertLessEqual(paths, {b"/proc/self/cwd", b"/proc/self/cwd/faults.cu"})
            for at in headers_of_type(dump, 6) + headers_of_type(dump, 7):
                offset, size = struct.unpack_from("<QQ", dump, at + 24)
                module = dump[offset : offset + size]
                self.assertTrue(b"bad_load" in module or not any(module), path)


if __name__ == "__main__":
    unittest.main()
