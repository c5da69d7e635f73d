"""-fmemory-profile, from the pass to the files of `origo profile`."""

import json
import unittest

from tests import harness

TRAFFIC = "profile/traffic.cc"


def traffic(*flags, llvm="19"):
    return harness.fuzzer(TRAFFIC, "-std=c++20", "-fmemory-profile", *flags, llvm=llvm)


def counts(summary):
    return {name: tuple(cost.values()) for name, cost in summary["functions"].items()}


def fields(message):
    """The numbers and values of a protocol buffer's fields."""
    data = iter(message)

    def number(byte):
        return byte if byte < 128 else byte - 128 + (number(next(data)) << 7)

    for first in data:
        key, value = number(first), number(next(data))
        yield key >> 3, bytes(next(data) for _ in range(value)) if key & 7 == 2 else value


class PassTest(harness.TestCase):
    def test_both_modes_on_each_llvm(self):
        source = harness.TESTDATA / "profile/accesses.c"
        for llvm in sorted(path.name[5:] for path in (harness.BIN / "../lib/origo").glob("llvm-*")):
            for mode, flag in (("HEAP", "-fmemory-profile"), ("STACK", "-fmemory-profile-stack")):
                with self.subTest(llvm=llvm, mode=mode):
                    result = harness.run(harness.BIN / "origo-cc", "-O1", flag, "-Rpass=origo-heap", "-S",
                                         "-emit-llvm", "-fno-caret-diagnostics", source, "-o", "-",
                                         env={"ORIGO_LLVM": llvm}, check=True)
                    for prefixes, text in ((f"BOTH,{mode}", result.stderr), (f"IR,IR-{mode}", result.stdout)):
                        harness.run("FileCheck-19", source, f"--check-prefixes={prefixes}", input=text, check=True)

    def test_refuses_a_sanitizer(self):
        result = harness.run(harness.BIN / "origo-cc", "-fmemory-profile", "-fsanitize=address", "a.c")
        self.assertEqual(result.returncode, 1)
        self.assertIn("cannot go with a sanitizer", result.stderr)


class FuzzerTest(harness.TestCase):
    def profile(self, target, corpus, *options, expect=0, **more):
        return self.origo("profile", target, corpus, *options, expect=expect, **more)

    def test_counts_are_exact_for_any_workers_and_inlining(self):
        corpus = self.inputs(b"m", b"mm", b"rl", b"nl", b"vv", b"s", b"hchc", b"w", b"w", b"")
        expected = {"ByMalloc": (30, 7680, 3000), "ByRealloc": (3, 5030, 30), "ByNew": (2, 280, 7),
                    "ByVector": (2, 800, 14), "Hot": (2, 16, 16), "Cold": (2, 16, 0), "Lazy": (2, 2000, 2),
                    "Wrapped": (2, 66, 4)}
        for target in (traffic(), traffic("-DINLINING=noinline", "-O2")):
            for jobs in (1, 2):
                with self.subTest(target=target, jobs=jobs):
                    summary = self.profile(target, corpus, "--jobs", jobs, env={"ORIGO_VERIFY": "1"}).summary
                    found = counts(summary)
                    self.assertEqual(found.pop("ByLibraries")[:2], (2, 121))
                    self.assertEqual(found, expected)
                    self.assertEqual((summary["inputs"], summary["cache"]["disagreements"]), (10, 0))

    def test_threads_and_exceptions(self):
        found = counts(self.profile(traffic(), self.inputs(b"t", b"eh")).summary)
        self.assertEqual(found["InThread"], (10000, 160000, 10000))
        self.assertEqual(found["Hot"], (2, 16, 16))
        sites = self.profile(traffic(), self.inputs(b"t")).summary["sites"]
        self.assertEqual([site["accesses"] for site in sites if site["bytes"] == 4], [10000])

    def test_each_input_counts_once_across_segments(self):
        corpus = self.inputs(*(bytes([byte]) + b"m" for byte in range(128, 256)))
        summary = self.profile(traffic(), corpus, "--depot-limit-mb", 1, "--jobs", 2).summary
        self.assertGreater(summary["depot"]["segments"], 1)
        self.assertEqual(counts(summary), {"Branch": (32768, 32768, 0), "ByMalloc": (1280, 327680, 128000)})

    def test_an_input_that_fits_no_segment(self):
        outcome = self.profile(traffic(), self.inputs(bytes(range(128, 256))), "--depot-limit-mb", 1, expect=2)
        self.assertIn("--depot-limit-mb", outcome.stderr)

    def test_a_fatal_input_is_a_finding_and_does_not_count(self):
        outcome = self.profile(traffic(), self.inputs(b"m", b"m!", b"m"), expect=1)
        self.assertEqual(counts(outcome.summary), {"ByMalloc": (20, 5120, 2000)})
        self.assertIn("1 of 3 inputs did not finish", outcome.stderr)

    def test_formats(self):
        outcome = self.profile(traffic(), self.inputs(b"mr"), "--folded", "folded", "--pprof", "pprof")
        self.assertRegex(outcome.stdout, r"10 +2560 +1000  ByMalloc at \S+traffic.cc:\d+, from LLVMFuzzerTestOneInput")
        self.assertEqual((self.folder / "folded").read_text(),
                         "LLVMFuzzerTestOneInput;ByMalloc 2560\nLLVMFuzzerTestOneInput;ByRealloc 5030\n")
        [stored] = self.state.glob("traffic/profiles/*.json")
        first = json.loads(stored.read_text())["sites"][0]
        self.assertEqual((first["smallest"], first["largest"]), (10, 5000))

        pprof = list(fields((self.folder / "pprof").read_bytes()))
        strings = [value for key, value in pprof if key == 6]
        locations, functions = ({item[1]: item for key, value in pprof if key == kind
                                 for item in [dict(fields(value))]} for kind in (4, 5))
        sample = [dict(fields(value)) for key, value in pprof if key == 2][1]
        names = [strings[functions[dict(fields(locations[each][4]))[1]][2]] for each in sample[1]]
        self.assertEqual((strings[0], names), (b"", [b"ByMalloc", b"LLVMFuzzerTestOneInput"]))
        self.assertEqual(sample[2], bytes([10, 128, 2560 >> 7, 128 + 1000 % 128, 1000 >> 7]))

    def test_the_build_can_fuzz(self):
        outcome = self.origo("fuzz", traffic(), self.inputs(b"m"), "--runs", 2000, "--max-len", 1, "--seed", 1,
                             expect=1)
        self.assertEqual(outcome.uses(), ["LLVMFuzzerTestOneInput"])
        self.assertEqual(list(self.folder.glob("*.heap")), [])

    def test_refuses_another_build(self):
        corpus = self.inputs(b"m")
        self.assertIn("-fmemory-profile", self.profile(harness.fuzzer("profile/lines.c"), corpus, expect=2).stderr)
        self.assertIn("-fline-profile", self.profile(traffic(), corpus, "--sample-profile", "a", expect=2).stderr)


class ProgramTest(harness.TestCase):
    def record(self, *flags):
        result = harness.run(harness.build("profile/plain.c", "-O1", *flags), cwd=self.folder)
        self.assertEqual((result.returncode, result.stderr), (3, ""))
        return sorted(self.folder.glob("origo.*.heap"))

    def test_each_process_writes_its_profile(self):
        (self.folder / "flags").write_text("-fmemory-profile\n")
        summary = self.origo("profile", *self.record(f"@{self.folder}/flags"), expect=0).summary
        self.assertEqual(counts(summary), {"in_parent": (4, 121, 53), "in_child": (1, 5 << 20, 2)})
        self.assertEqual([site["lifetime"] for site in summary["sites"]], [0, 3, 2 + 1 + 0])
        self.assertNotIn("stack_accesses", summary)

    def test_stack_accesses(self):
        summary = self.origo("profile", *self.record("-fmemory-profile-stack"), expect=0).summary
        self.assertEqual((summary["stack_accesses"], counts(summary)["in_parent"]), (40, (4, 121, 53)))

    def test_a_file_that_was_cut_short(self):
        file = self.record("-fmemory-profile-stack")[0]
        file.write_bytes(file.read_bytes()[:-12])
        self.assertIn("not a whole heap profile", self.origo("profile", file, expect=2).stderr)


if __name__ == "__main__":
    unittest.main()
