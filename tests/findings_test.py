"""What counts as a finding, and when two sightings are one."""

import pathlib
import re
import unittest

from tests import harness

READ = "use-of-uninitialized-value"
EVERY_BYTE = [bytes([byte]) for byte in b"0123456789x"]


def report(finding):
    return pathlib.Path(finding["report"]).read_text()


class IdentityTest(harness.TestCase):
    def test_ten_bugs_are_ten_findings_whatever_the_build(self):
        moved = self.folder / "moved.c"
        moved.write_text("\n\n\n" + (harness.TESTDATA / "ten_bugs.c").read_text())
        builds = [harness.fuzzer("ten_bugs.c"), harness.fuzzer("ten_bugs.c", "-O2"), harness.fuzzer(moved, "-O0"),
                  harness.fuzzer("ten_bugs.c", "-O2", "-flto=thin", "-fuse-ld=lld"),
                  harness.fuzzer("ten_bugs.c", llvm="22")]
        outcomes = [self.origo("replay", target, self.inputs(*EVERY_BYTE), "--state", index, expect=1)
                    for index, target in enumerate(builds)]
        for outcome in outcomes:
            found = sorted((f["kind"], f["use"][0], f["origin"][:1], f["variable"]) for f in outcome.findings)
            self.assertEqual(found, [
                ("FPE", "divide", [], ""), ("SEGV", "write_null", [], ""), ("abort", "LLVMFuzzerTestOneInput", [], ""),
                ("assertion-failure", "check_size", [], ""),
                (READ, "use_first", ["make_body"], ""), (READ, "use_first", ["make_header"], ""),
                (READ, "use_first", ["with_locals"], "length"), (READ, "use_first", ["with_locals"], "width"),
                (READ, "use_second", ["make_header"], ""), (READ, "use_second", ["make_trailer"], "")])
            self.assertEqual([f["id"] for f in outcome.findings], [f["id"] for f in outcomes[0].findings])

    def test_inlining_keeps_the_id_of_a_stack_overflow(self):
        ids = set()
        for flags, llvm in [(["-O0"], "19"), (["-O1"], "19"), (["-O2"], "19"), (["-O2", "-DTWO_FILES"], "19"),
                            (["-O2"], "22")]:
            target = harness.fuzzer("inlined_variables.c", "-fsanitize=address", *flags, llvm=llvm)
            findings = self.origo("replay", target, self.inputs(b"i", b"o"), expect=1).findings
            self.assertEqual(sorted((f["use"][0], f["origin"], f["variable"]) for f in findings),
                             [("overflow", ["inner"], "buffer"), ("overflow", ["outer"], "buffer")], flags)
            ids.update(f["id"] for f in findings)
        self.assertEqual(len(ids), 2)

    def test_a_flood_of_findings_gives_what_each_gives_alone(self):
        source = self.folder / "flood.c"
        source.write_text("#include <stdlib.h>\nstatic int *volatile value, sink;\n" + "".join(
            f"void bug{n}(void) {{ value = malloc(4); {'abort()' if n % 2 else 'if (*value) sink = rand()'}; }}\n"
            for n in range(30)) + "int LLVMFuzzerTestOneInput(const char* data, size_t size) {\n" + "".join(
            f"if (size && *data == {n}) bug{n}();\n" for n in range(30)) + "return 0; }\n")
        target = harness.fuzzer(source)
        contents = [bytes([n]) * (100000 if n == 20 else 1) for n in range(30)]

        def story(finding):
            return finding["id"], finding["replayed"], re.findall(r"(?m)^    #.*|^SUMMARY.*", report(finding))

        flood = self.origo("replay", target, self.inputs(*contents), "--jobs", 1, expect=1).findings
        alone = [self.origo("replay", target, self.inputs(content), "--state", "alone").findings[0]
                 for content in contents]
        self.assertEqual(sorted(map(story, flood)), sorted(map(story, alone)))

    def test_fuzzing_finds_the_same_ten(self):
        outcome = self.origo("fuzz", harness.fuzzer("ten_bugs.c"), "--runs", 30000, "--seed", 1, expect=1)
        self.assertEqual(len(outcome.findings), 10)

    def test_users_own_allocator_wrappers(self):
        outcome = self.origo("replay", harness.fuzzer("ten_bugs.c"), self.inputs(b"0", b"1"), "--allocator",
                             "make_header", "--allocator", "make_body", expect=1)
        [finding] = outcome.findings
        self.assertEqual(finding["origin"], ["LLVMFuzzerTestOneInput"])
        self.assertEqual(len({line["input"] for line in finding["lines"]}), 2)

    def check_kinds(self, target, cases, *options):
        for byte, expected in cases.items():
            with self.subTest(byte=byte):
                [finding] = self.origo("replay", target, self.inputs(byte, b"."), *options, expect=1).findings
                self.assertEqual((finding["kind"], finding["sanitizer"], finding["use"][:1], finding["origin"][:1],
                                  finding["variable"]), expected)
                self.assertTrue(finding["replayed"])
                self.assertIn("SUMMARY: ", report(finding))

    def test_kinds_under_memory_sanitizer(self):
        self.check_kinds(harness.fuzzer("faults.cc"), {
            b"v": (READ, "memory", ["InVector"], ["InVector"], "values"),
            b"W": ("overwrites-const-input", "memory", [], [], ""),
            b"e": ("uncaught-exception", "memory", ["Throw"], [], ""),
            b"t": ("timeout", "memory", ["Spin"], [], ""),
            b"z": ("timeout", "memory", ["Sleep"], [], ""),
            b"m": ("out-of-memory", "memory", ["AllocateAtOnce"], [], ""),
            b"R": ("stack-overflow", "memory", ["Recurse"], [], ""),
            b"x": ("exit", "memory", ["Exit"], [], ""),
            b"X": ("exit", "memory", [], [], ""),
        }, "--timeout", 1)
        self.check_kinds(harness.fuzzer("faults.cc"),
                         {b"r": ("out-of-memory", "memory", ["AllocateBitByBit"], [], "")}, "--rss-limit-mb", 150)

    def test_kinds_under_address_sanitizer(self):
        for llvm in ("19", "22"):
            self.check_kinds(harness.fuzzer("faults.cc", "-fsanitize=address", llvm=llvm), {
                b"o": ("heap-buffer-overflow", "address", ["Overflow"], ["Make"], ""),
                b"f": ("heap-use-after-free", "address", ["UseAfterFree"], ["Make"], ""),
                b"s": ("stack-buffer-overflow", "address", ["OverflowLocal"], ["OverflowLocal"], "buffer"),
                b"g": ("global-buffer-overflow", "address", ["OverflowGlobal"], [], "table"),
                b"l": ("memory-leak", "leak", ["Leak"], ["Leak"], ""),
                b"W": ("overwrites-const-input", "address", [], [], ""),
                b"e": ("uncaught-exception", "address", ["Throw"], [], ""),
            })

    def test_kinds_under_other_sanitizers(self):
        wrap = {b"w": ("signed-integer-overflow", "undefined", ["Wrap"], [], "")}
        self.check_kinds(harness.fuzzer("faults.cc", "-fsanitize=undefined"), wrap)
        self.check_kinds(harness.fuzzer("faults.cc", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"), wrap)
        self.check_kinds(harness.fuzzer("faults.cc", "-fsanitize=leak"),
                         {b"l": ("memory-leak", "leak", ["Leak"], ["Leak"], "")})

    def test_leak_before_the_fork_is_reported_once_with_no_input(self):
        target = harness.fuzzer("faults.cc", "-fsanitize=address", "-DLEAK_AT_START")
        outcome = self.origo("replay", target, self.inputs(b"l", b".", b".."), "--jobs", 2, expect=1)
        self.assertEqual(sorted((f["use"][0], pathlib.Path(f["input"]).read_bytes()) for f in outcome.findings),
                         [("LLVMFuzzerInitialize", b""), ("Leak", b"l")])

    def test_report_names_an_uninstrumented_library(self):
        library = harness.build("uninstrumented.c", "-fPIC", "-shared", stock=True)
        [finding] = self.origo("replay", harness.fuzzer("uses_library.c", library), self.inputs(b""), expect=1).findings
        self.assertIn(f"{library} was built without MemorySanitizer", report(finding))
        self.assertEqual(report(finding).count("NOTE"), 1)


class GoingOnTest(harness.TestCase):
    def test_a_failing_seed_fails_any_number_of_workers(self):
        target = harness.fuzzer("ten_bugs.c")
        for jobs in (1, 2, 5):
            outcome = self.origo("fuzz", target, self.inputs(b"6", b"fine"), "--jobs", jobs, "--runs", 0, expect=1)
            self.assertEqual([(f["use"][0], f["status"]) for f in outcome.findings],
                             [("write_null", "new" if jobs == 1 else "known")])

    def test_fatal_seeds_and_dying_workers_do_not_hide_a_deep_bug(self):
        seeds = self.inputs(*(bytes([index, 0xff]) for index in range(50)), b"ladd")
        (self.folder / "steps").write_text('"e"\n"r"\n')
        process = self.start("fuzz", harness.fuzzer("ladder.c", "-DSHALLOW"), seeds, "--jobs", 2, "--dict", "steps")
        self.wait_until(lambda: "deep_bug" in (self.folder / "log.txt").read_text())
        process.terminate()
        self.assertEqual(process.wait(), 1)
        self.assertEqual(self.origo("findings").uses(), ["deep_bug", "shallow_bug"])

    def test_later_read_of_one_origin_is_listed_under_the_first(self):
        [finding] = self.origo("replay", harness.fuzzer("going_on.c"), self.inputs(b"s"), expect=1).findings
        self.assertEqual([(each["relation"], each["function"]) for each in finding["lines"][0]["followers"]],
                         [("same-origin", "second_read")])

    def test_read_of_another_origin_is_a_finding(self):
        outcome = self.origo("replay", harness.fuzzer("going_on.c"), self.inputs(b"o"), expect=1)
        self.assertEqual(outcome.uses(), ["first_read", "second_read"])

    def test_what_an_uninitialised_length_steers_is_its_consequence(self):
        target = harness.fuzzer("going_on.c", "-DONLY_STEERED")
        for seed in range(1, 4):
            [finding] = self.origo("fuzz", target, self.inputs(b"\xff"), "--runs", 500, "--seed", seed, "--state", seed,
                                   expect=1).findings
            self.assertEqual(finding["use"][0], "steered_loop")
            self.assertEqual({each["kind"] for line in finding["lines"] for each in line["followers"]
                              if each["relation"] == "consequence"}, {READ, "SEGV"})

    def test_crash_behind_a_known_read_is_a_second_finding(self):
        outcome = self.origo("fuzz", harness.fuzzer("going_on.c", "-DCRASH_BEHIND_READ"), "--runs", 50000, "--seed", 1,
                             "--jobs", 1, expect=1)
        self.assertEqual(outcome.uses(), ["first_read", "unrelated_crash"])
        self.assertLess(outcome.summary["worker_starts"], 5000)

    def test_report_that_does_not_replay_counts_and_is_marked(self):
        [finding] = self.origo("replay", harness.fuzzer("going_on.c"), self.inputs(b"c"), expect=1).findings
        self.assertFalse(finding["replayed"])
        self.assertIn("in unrelated_crash", report(finding))

    def test_timeout_that_does_not_replay_is_only_logged(self):
        outcome = self.origo("replay", harness.fuzzer("going_on.c"), self.inputs(b"t"), "--timeout", 1, expect=0)
        self.assertRegex(outcome.stderr, "timeout.*did not replay")


if __name__ == "__main__":
    unittest.main()
