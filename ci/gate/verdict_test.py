"""Which findings are new, known and fixed."""

import pathlib
import unittest

from ci.gate.gate_case import GateCase, bugs, files_in, statuses

ADDRESS = "-fsanitize=address"


class BaselineVerdictTest(GateCase):
    def test_second_line_in_known_functions_is_new_and_has_its_own_input(self):
        self.accept(bugs(), b"a")
        outcome = self.gate(bugs("-DTWIN"), self.inputs(b"a", b"bb"), expect=1)
        finding, = outcome.findings
        self.assertEqual([line["status"] for line in finding["lines"]], ["new", "known"])
        self.assertEqual(pathlib.Path(finding["input"]).read_bytes(), b"bb")
        self.assertIn("Uninitialized value was created", pathlib.Path(finding["report"]).read_text())
        self.assertIn(finding["id"], self.paste(finding["reproduce"], expect=1))
        self.paste(outcome.summary["update_command"], expect=0)
        self.gate(bugs("-DTWIN"), self.inputs(b"a", b"b"), expect=0)

    def test_what_fuzzing_found_is_accepted_by_the_printed_command(self):
        outcome = self.gate(bugs(), "--runs=3000", "--seed=1", "--state=my state",
                            env={"NO_FAULTS": "1"}, expect=1)
        self.assertIn(("use", "new"), statuses(outcome))
        self.paste("NO_FAULTS=1 " + outcome.summary["update_command"], expect=0)
        self.assertIn(("use", "known"), statuses(self.gate(bugs(), expect=0)))

    def test_stored_findings_play_no_part(self):
        self.origo("replay", bugs(), self.inputs(b"a", b"cccc"), expect=1)
        self.assertEqual(self.gate(bugs(), self.inputs(b"fine"), expect=0).findings, [])
        finding, = self.gate(bugs(), self.inputs(b"a longer one"), expect=1).findings
        self.assertEqual(pathlib.Path(finding["input"]).read_bytes(), b"a longer one")

    def test_moved_use(self):
        old, = self.accept(bugs(), b"a").findings
        outcome = self.gate(bugs("-DMOVED"), expect=1)
        self.assertEqual(statuses(outcome), [("use", "fixed"), ("use_elsewhere", "new")])
        self.assertIn(f"probably the known finding {old['id']}, moved", outcome.stdout)
        self.paste(outcome.summary["update_command"], expect=0)
        self.assertEqual(statuses(self.gate(bugs("-DMOVED"), expect=0)), [("use_elsewhere", "known")])

    def test_baseline_inputs_run_whole(self):
        self.accept(bugs(), b"cccc")
        finding, = self.gate(bugs(), "--max-len=2", expect=0).findings
        self.assertEqual(finding["status"], "known")

    def test_report_that_does_not_replay_counts_and_is_never_fixed(self):
        corpus = self.inputs(*[b"s%d" % i for i in range(40)])
        finding, = self.gate(bugs(), corpus, "--jobs=1", expect=1).findings
        self.assertFalse(finding["replayed"])
        self.gate(bugs(), corpus, "--jobs=1", "--update", expect=0)
        self.gate(bugs(), corpus, "--jobs=1", expect=0)
        outcome = self.gate(bugs("-DFIXED"), "--update", expect=0)
        self.assertEqual(statuses(outcome), [("use_later", "known")])
        self.assertEqual(len(list(self.baseline.glob("*/*.unreplayed.input"))), 1)

    def assert_unchecked(self, target, why, *arguments, **options):
        before = files_in(self.baseline)
        finding, = self.gate(target, "--update", *arguments, expect=0, **options).findings
        self.assertEqual(finding["status"], "known")
        self.assertIn(why, finding["note"])
        self.assertEqual(files_in(self.baseline), before)

    def test_undefined_behaviour_is_fixed_only_under_ubsan(self):
        self.accept(bugs(ADDRESS + ",undefined"), b"u")
        self.assert_unchecked(bugs(ADDRESS), "no UndefinedBehaviorSanitizer")
        outcome = self.gate(bugs(ADDRESS + ",undefined"), env={"NO_FAULTS": "1"}, expect=0)
        self.assertEqual(statuses(outcome), [("faults", "fixed")])

    def test_leak_is_fixed_only_with_leak_detection(self):
        self.accept(bugs(ADDRESS), b"l")
        self.assert_unchecked(bugs(ADDRESS), "leak detection is off", env={"ASAN_OPTIONS": "detect_leaks=0"})
        self.assert_unchecked(bugs(ADDRESS), "leak detection is off", "--", "-detect_leaks=0")
        self.assertEqual(statuses(self.gate(bugs(ADDRESS), env={"NO_FAULTS": "1"}, expect=0)), [("faults", "fixed")])

    def test_leak_at_start_can_be_accepted(self):
        leaking = {"LEAK_AT_START": "1"}
        self.accept(bugs(ADDRESS), b"fine", env=leaking)
        outcome = self.gate(bugs(ADDRESS), self.inputs(b"fine"), env=leaking, expect=0)
        self.assertEqual(statuses(outcome), [("LLVMFuzzerInitialize", "known")])

    def test_timeout_is_fixed_only_under_the_same_limit(self):
        corpus = self.inputs(b"h")
        self.gate(bugs(), corpus, "--timeout=0.5", "--update", expect=0)
        self.assertEqual(statuses(self.gate(bugs(), corpus, "--timeout=0.5", expect=0)), [("faults", "known")])
        self.assert_unchecked(bugs("-DFIXED"), "limit is higher")
        self.assertEqual(statuses(self.gate(bugs("-DFIXED"), "--timeout=0.5", expect=0)), [("faults", "fixed")])

    def test_printed_command_has_the_options_of_the_run(self):
        finding, = self.gate(bugs(), self.inputs(b"a"), "--timeout=1m", "--", "-only_ascii=1",
                             env={"MSAN_OPTIONS": "poison_in_free=0 verbosity=0"}, expect=1).findings
        self.assertRegex(finding["reproduce"],
                         r"^MSAN_OPTIONS='poison_in_free=0 verbosity=0' .* --timeout 60 -- -only_ascii=1$")
        self.paste(finding["reproduce"], expect=1)

    def test_build_with_no_sanitizer(self):
        plain = bugs("-fno-sanitize=memory")
        self.accept(plain, b"cccc")
        self.assertIn('"none"', (self.baseline / "baseline.json").read_text())
        self.assertEqual(statuses(self.gate(plain, env={"NO_FAULTS": "1"}, expect=0)), [("faults", "fixed")])

    def test_commands_can_be_replaced(self):
        outcome = self.gate(bugs(), self.inputs(b"a"), "--replay-command=run it --", "--update-command=take it",
                            "--printed-state=/lo gs", expect=1)
        self.assertRegex(outcome.findings[0]["reproduce"], r"^run it -- '/lo gs/bugs/findings/.*\.input'$")
        self.assertEqual(outcome.summary["update_command"], "take it")


class BaseVerdictTest(GateCase):
    def against(self, new, old, expect):
        return self.origo("gate", new, self.inputs(b"a", b"b", b"cccc"), "--base", old, expect=expect)

    def test_known(self):
        self.assertEqual(statuses(self.against(bugs(), bugs("-DTWIN"), 0)), [("faults", "known"), ("use", "known")])

    def test_new(self):
        self.assertEqual(statuses(self.against(bugs(), bugs("-DFIXED"), 1)), [("faults", "new"), ("use", "new")])

    def test_new_line(self):
        self.assertEqual(statuses(self.against(bugs("-DTWIN"), bugs(), 1)), [("faults", "known"), ("use", "new")])

    def test_fixed(self):
        self.assertEqual(statuses(self.against(bugs("-DFIXED"), bugs(), 0)), [("faults", "fixed"), ("use", "fixed")])

    def test_what_fuzzing_finds_is_tried_on_the_old_build(self):
        outcome = self.origo("gate", bugs(), "--base", bugs(), "--runs=3000", "--seed=1", "--jobs=1",
                             env={"NO_FAULTS": "1"})
        self.assertIn(("use", "known"), statuses(outcome))

    def test_other_sanitizer_or_no_old_build(self):
        self.assertIn("'address'", self.against(bugs(), bugs(ADDRESS), 2).stderr)
        self.assertIn("missing", self.against(bugs(), "missing", 2).stderr)


if __name__ == "__main__":
    unittest.main()
