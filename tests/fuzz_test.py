"""`origo fuzz`: harnesses, limits, sharing between workers, and refusals."""

import collections
import pathlib
import unittest
import zipfile

from tests import harness

ENOUGH = "4000000"  # Runs.


class FuzzTest(harness.TestCase):
    def corpus(self, target):
        return [path.read_bytes() for path in (self.state / target.name / "corpus").iterdir()]

    def logged(self):
        """The inputs that each process ran, in order, as (size, hash)."""
        inputs = collections.defaultdict(list)
        for line in (self.folder / "log").read_text().splitlines():
            process, size, digest = map(int, line.split())
            inputs[process].append((size, digest))
        return list(inputs.values())

    def test_finds_a_bug_and_saves_what_reproduces_it(self):
        for llvm in ("19", "22"):
            target = harness.fuzzer("ladder.c", llvm=llvm)
            outcome = self.origo("fuzz", target, "--jobs", 2, "--runs", ENOUGH, "--seed", 1, "--state", llvm,
                                 self.inputs(b"ladde"), expect=1)
            [finding] = outcome.findings
            self.assertEqual((finding["kind"], finding["use"][0], finding["status"]), ("SEGV", "deep_bug", "new"))
            self.assertIn("in deep_bug", pathlib.Path(finding["report"]).read_text())
            self.assertIn("in deep_bug", harness.run(target, finding["input"]).stderr)

    def test_summary_of_a_clean_run(self):
        target = harness.fuzzer("correct.cc")
        summary = self.origo("fuzz", target, "--jobs", 3, "--runs", 20001, env={"ORIGO_VERIFY": "1"}, expect=0).summary
        self.assertEqual((summary["workers"], summary["executions"], summary["findings"]), (3, 20001, []))
        self.assertGreater(summary["edges"], 100)
        self.assertGreater(min(summary["depot"][key] for key in ("stacks", "origins", "bytes")), 0)
        cache = summary["cache"]
        self.assertGreater(cache["l1_hits"], 20 * cache["misses"])
        self.assertGreater(cache["l2_hits"], 0)
        self.assertEqual(cache["disagreements"], 0)

    def test_workers_mutate_differently_and_share_long_inputs_whole(self):
        target = harness.fuzzer("ladder.c", "-DCORRECT")
        self.origo("fuzz", target, self.inputs(b"x" * 3000), "--jobs", 2, "--runs", 400000, env={"LOG": "log"},
                   expect=0)
        first, second = sorted(self.logged(), key=len)[-2:]
        self.assertLess(len(set(first[:200]) & set(second[:200])), 100)
        earliest = min((self.state / "ladder/corpus").iterdir(), key=lambda path: path.stat().st_mtime_ns).read_bytes()
        digest = 0
        for byte in earliest:
            digest = (digest * 31 + byte) % 2**32
        self.assertIn((len(earliest), digest), set(first) & set(second))

    def test_one_worker_with_a_seed_repeats_itself(self):
        target = harness.fuzzer("ladder.c", "-DCORRECT")
        runs = []
        for state in "abc":
            self.origo("fuzz", target, "--jobs", 1, "--runs", 3000, "--seed", 5 if state != "c" else 6, "--state",
                       state, env={"LOG": "log"}, expect=0)
            runs.append(max(self.logged(), key=len))
            (self.folder / "log").unlink()
        self.assertEqual(runs[0], runs[1])
        self.assertNotEqual(runs[0], runs[2])

    def test_limits_on_length_and_time(self):
        target = harness.fuzzer("ladder.c", "-DCORRECT")
        self.origo("fuzz", target, self.inputs(b"x" * 99), "--time", "0.5s", "--max-len", 5, env={"LOG": "log"},
                   expect=0)
        self.assertEqual(max(size for inputs in self.logged() for size, _ in inputs), 5)

    def test_resumes_from_its_state_and_only_reads_a_corpus(self):
        target = harness.fuzzer("ladder.c", "-DCORRECT")
        seeds = self.inputs(b"l")
        first = self.origo("fuzz", target, seeds, "--runs", 50000, expect=0)
        self.assertEqual(len(list(seeds.iterdir())), 1)
        second = self.origo("fuzz", target, seeds, "--", "-runs=0", expect=0)
        self.assertEqual(second.summary["edges"], first.summary["edges"])

    def test_custom_mutator_and_cross_over(self):
        for feature in ("-DMUTATOR", "-DCROSS_OVER"):
            self.origo("fuzz", harness.fuzzer("harness_features.c", feature), self.inputs(b"x" * 20), "--runs", 2000,
                       "--state", "state" + feature, expect=1)

    def test_read_in_a_custom_mutator_is_not_missed(self):
        outcome = self.origo("fuzz", harness.fuzzer("harness_features.c", "-DMUTATOR"), "--runs", 50, "--max-len", 4,
                             env={"BUGGY_MUTATOR": "1"}, expect=1)
        self.assertEqual(outcome.uses(), ["LLVMFuzzerCustomMutator"])

    def test_rejected_inputs_stay_out_of_the_corpus(self):
        target = harness.fuzzer("harness_features.c")
        self.origo("fuzz", target, "--runs", 100000, expect=0)
        self.assertTrue(self.corpus(target))
        self.assertFalse([data for data in self.corpus(target) if data.startswith(b"R")])

    def test_target_with_a_thread_gets_workers_by_exec(self):
        target = harness.fuzzer("harness_features.c", "-DTHREAD")
        outcome = self.origo("fuzz", target, self.inputs(b"secret-words", b"x"), "--jobs", 2, "--runs", 2000, expect=1)
        self.assertEqual([finding["kind"] for finding in outcome.findings], ["abort"])
        self.assertEqual(outcome.summary["executions"], 2000)

    def test_a_word_from_each_odd_dictionary_is_used(self):
        target = harness.fuzzer("harness_features.c")
        dictionaries = [b'\xef\xbb\xbf"a\\tb-word"\r\n', b'# note\n""\nk="a\\011b-word" # why\n',
                        b'k@1="a\\x09b\\055word"']
        for index, text in enumerate(dictionaries):
            (self.folder / "wörter buch").write_bytes(text)
            self.origo("fuzz", target, self.inputs(b"x" * 20), "--dict", "wörter buch", "--runs", 5000, "--state",
                       index, "--", "--word=a\tb-word", expect=1)
        (self.folder / "empty").write_text("# nothing\n")
        self.origo("fuzz", target, "--dict", "empty", "--runs", 5000, "--", "--word=a\tb-word", expect=0)
        (self.folder / "bad").write_text('"fine"\n"open\n')
        self.assertRegex(self.origo("fuzz", target, "--dict", "bad", expect=2).stderr, r"bad.*\b2\b")

    def test_side_files_are_used(self):
        target = self.folder / "my target"
        target.symlink_to(harness.fuzzer("harness_features.c"))
        with zipfile.ZipFile(self.folder / "my target_seed_corpus.zip", "w") as archive:
            archive.writestr("deep/seed", "x" * 20)
        (self.folder / "my target.dict").write_text('"secret-words"\n')
        (self.folder / "my target.options").write_text("[libfuzzer]\nruns = 3000\n")
        self.assertEqual(self.origo("fuzz", target, expect=1).summary["executions"], 3000)

    def test_value_profile_still_sees_narrow_comparisons(self):
        target = harness.fuzzer("ladder.c", "-DCORRECT")
        sizes = []
        for flag in "01":
            self.origo("fuzz", target, "--jobs", 1, "--runs", 5000, "--seed", 1, "--state", flag, "--",
                       f"-use_value_profile={flag}", expect=0)
            sizes.append(len(list((self.folder / flag / "ladder/corpus").iterdir())))
        self.assertGreater(sizes[1], 3 * sizes[0])

    def test_refusals_name_their_cause(self):
        good = harness.fuzzer("harness_features.c")
        cases = [
            (["missing"], "missing.*No such file"),
            ([harness.build("allocator.c")], "not a fuzzer"),
            ([harness.TESTDATA / "ladder.c"], "not a fuzzer"),
            ([harness.build("ladder.c", "-fsanitize=fuzzer", stock=True)], "not built by Origo"),
            ([good, "no corpus"], "no corpus"),
            ([good, "--time", "soon"], "soon"),
            ([good, "--runs", "-1"], "-1"),
            ([good, "--jobs", "0"], "--jobs"),
            ([good, "--", "-fork=2"], "-fork=2"),
        ]
        for arguments, message in cases:
            with self.subTest(arguments=arguments):
                self.assertRegex(self.origo("fuzz", *arguments, expect=2).stderr, message)

    def test_death_before_the_first_input_is_explained(self):
        target = harness.fuzzer("harness_features.c")
        said = self.origo("fuzz", target, env={"DIE_AT_START": "no licence"}, expect=2).stderr
        self.assertRegex(said, r"(?s)exited with 7 before its first input.*no licence")
        said = self.origo("fuzz", target, env={"DIE_AT_START": "personality(old | ADDR_NO_RANDOMIZE)"}, expect=2).stderr
        self.assertIn("vm.mmap_rnd_bits=28", said)


if __name__ == "__main__":
    unittest.main()
