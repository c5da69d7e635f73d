"""-fline-profile: line counts, function profiles and LLVM's sample profiles."""

import hashlib
import json
import re
import unittest

from tests import harness

SOURCE = harness.TESTDATA / "profile/lines.c"
LINES = {match[1]: number for number, line in enumerate(SOURCE.read_text().splitlines(), 1)
         if (match := re.search(r" // (\w+)$", line))}
COUNTS = {"taken": 302, "never": 0, "loop": 1002, "call": 1000, "unrolled": 16, "entry": 2}


def guid(name):
    return str(int.from_bytes(hashlib.md5(name.encode()).digest()[:8], "little"))


class LineProfileTest(harness.TestCase):
    def profile(self, flags, *options, expect=0, llvm="19"):
        target = harness.fuzzer(SOURCE, "-fline-profile", *flags, llvm=llvm)
        return self.origo("profile", target, self.inputs(b"x" * 300, b"y" * 700), *options, expect=expect)

    def functions(self, flags, *options):
        self.profile(flags, "--function-profile", "functions.json", *options)
        return {each["guid"]: each for each in json.loads((self.folder / "functions.json").read_text())["functions"]}

    def assert_counts(self, summary):
        [lines] = summary["lines"]["files"].values()
        self.assertEqual({name: lines[str(number)] for name, number in LINES.items()}, COUNTS)
        self.assertEqual({each["function"]: each["calls"] for each in summary["lines"]["functions"]},
                         {"leaf": 1002, "walk": 2, "LLVMFuzzerTestOneInput": 2})

    def test_counts_are_those_of_the_source(self):
        for flags in (["-O0"], ["-O2"], ["-fsanitize=memory"], ["-fsanitize=address"], ["-fmemory-profile"]):
            with self.subTest(flags=flags):
                self.assert_counts(self.profile(flags).summary)

    @unittest.skipUnless((harness.BIN / "../lib/origo/llvm-22").exists(), "needs LLVM 22")
    def test_llvm_22(self):
        self.assert_counts(self.profile(["-O2", "-fmemory-profile"], llvm="22").summary)

    def test_a_shared_library(self):
        library = harness.build(SOURCE, "-O1", "-fline-profile", "-fsanitize=fuzzer-no-link", "-shared", "-fPIC")
        target = self.folder / "target"
        harness.run(harness.BIN / "origo-cc", "-fline-profile", "-fsanitize=fuzzer", library, "-o", target, check=True)
        self.assert_counts(self.origo("profile", target, self.inputs(b"x" * 300, b"y" * 700), expect=0).summary)

    def test_a_plain_program_runs(self):
        self.assertEqual(harness.run(harness.build("profile/plain.c", "-fline-profile")).returncode, 3)

    def test_flat_profiles_do_not_depend_on_inlining(self):
        nested = self.functions(["-O2"])
        self.assertEqual([call[2]["name"] for call in nested[guid("walk")]["inlined"]], ["leaf"])
        self.assertNotIn(guid("leaf"), nested)

        def ran(flags):
            return {key: (each["calls"], [line for line in each["lines"] if line[2]], each["inlined"])
                    for key, each in self.functions(flags, "--flatten").items()}

        self.assertEqual(ran(["-O2"]), ran(["-O2", "-fno-inline"]))

    def test_merges_a_profile_that_has_only_guids(self):
        first = self.functions(["-O2"], "--md5")
        self.assertNotIn("name", first[guid("walk")])
        first["7"] = {"guid": "7", "calls": 1, "lines": [[1, 0, 5]], "inlined": []}
        (self.folder / "first.json").write_text(json.dumps({"format": 1, "functions": list(first.values())}))
        merged = self.functions(["-O2"], "--merge", "first.json", "--sample-profile", "samples")[guid("walk")]
        self.assertEqual((merged["name"], merged["calls"]), ("walk", 4))
        self.assertIn("7:5:1\n 1: 5\n", (self.folder / "samples").read_text())
        self.assertIn("cannot read samples", self.profile(["-O2"], "--merge", "samples", expect=2).stderr)

    def test_llvm_reads_and_applies_the_sample_profile(self):
        samples = self.folder / "samples"
        for options, name in (([], "walk"), (["--md5"], guid("walk"))):
            with self.subTest(options=options):
                self.profile(["-O2"], "--sample-profile", samples, *options)
                shown = harness.run("llvm-profdata-19", "show", "--sample", samples, check=True).stdout
                self.assertIn(f"Function: {name}:", shown)
                self.assertEqual(b"walk" in samples.read_bytes(), not options)
                remarks = harness.run("clang-19", "-O2", "-gline-tables-only", f"-fprofile-sample-use={samples}",
                                      "-Rpass-analysis=sample-profile", "-c", SOURCE, "-o", self.folder / "a.o",
                                      check=True).stderr
                self.assertRegex(remarks, rf"lines.c:{LINES['call']}:\d+: remark: Applied 1000 samples")
                self.assertRegex(remarks, rf"lines.c:{LINES['taken']}:\d+: remark: Applied 300 samples")


if __name__ == "__main__":
    unittest.main()
