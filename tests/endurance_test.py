"""Campaigns come through full segments, kills, signals, damage and full disks."""

import json
import os
import pathlib
import random
import resource
import signal
import unittest

from tests import harness


def children(pid):
    try:
        return [int(word) for file in pathlib.Path(f"/proc/{pid}/task").glob("*/children")
                for word in file.read_text().split()]
    except OSError:
        return []


def is_running(pid):
    try:
        return pathlib.Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False


class EnduranceTest(harness.TestCase):
    def workers(self, origo, count=2):
        """Waits for a fork server with `count` workers, and returns it and them."""
        def family():
            return next(((server, workers) for server in children(origo.pid)
                         if len(workers := children(server)) == count), None)
        return self.wait_until(family)

    def summary(self):
        return json.loads((self.folder / "summary.json").read_text())

    def noise(self, count):
        chance = random.Random(1)
        return [b"." + chance.randbytes(31) for _ in range(count)]

    def test_full_segments_are_replaced_and_no_chain_is_shortened(self):
        target = harness.fuzzer("many_stacks.c", "-DBUG")
        inputs = self.inputs(*self.noise(3000), b"!" + bytes(range(40)))
        outcome = self.origo("replay", target, inputs, "--jobs", 1, "--depot-limit-mb", 1, expect=1)
        self.assertEqual(outcome.summary["executions"], 3001)
        self.assertGreater(outcome.summary["depot"]["segments"], 1)
        self.assertLessEqual(outcome.summary["depot"]["bytes"], 1 << 20)
        [finding] = outcome.findings
        self.assertRegex(pathlib.Path(finding["report"]).read_text(),
                         r"(?s)in late_bug .*in copy_second .*in copy_first .*in create ")

    def test_long_campaign_packs_and_stays_within_its_limits(self):
        outcome = self.origo("fuzz", harness.fuzzer("many_stacks.c"), self.inputs(*self.noise(20)), "--runs", 100000,
                             "--depot-limit-mb", 8, "--rss-limit-mb", 150, expect=0)
        self.assertEqual(outcome.summary["executions"], 100000)
        self.assertGreater(outcome.summary["depot"]["freed_bytes"], 8 << 20)
        self.assertLessEqual(outcome.summary["depot"]["bytes"], 8 << 20)

    def test_depot_does_not_grow_with_the_workers(self):
        inputs = self.inputs(*self.noise(40) * 16)
        one, eight = (self.origo("replay", harness.fuzzer("many_stacks.c"), inputs, "--jobs", jobs,
                                 expect=0).summary["depot"]["bytes"] for jobs in (1, 8))
        self.assertLess(eight, 1.2 * one)

    def test_kills_lose_nothing_and_are_no_finding(self):
        origo = self.start("fuzz", harness.fuzzer("many_stacks.c"), "--jobs", 2)
        corpus = self.state / "many_stacks/corpus"
        self.wait_until(lambda: list(corpus.glob("[!.]*")))
        saved = set(corpus.glob("[!.]*"))
        chance = random.Random(1)
        for kill in range(60):
            server, workers = self.workers(origo)
            victim = server if kill % 10 == 9 else chance.choice(workers)
            try:
                os.kill(victim, signal.SIGKILL)
            except ProcessLookupError:
                pass
            self.wait_until(lambda: not is_running(victim))
        self.workers(origo)
        origo.send_signal(signal.SIGINT)
        self.assertEqual(origo.wait(), 0)
        self.assertEqual(self.summary()["findings"], [])
        self.assertGreater(self.summary()["worker_starts"], 50)
        self.assertLessEqual(saved, set(corpus.iterdir()))

    def test_no_process_outlives_any_end(self):
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGKILL):
            (self.folder / "summary.json").unlink(missing_ok=True)
            origo = self.start("fuzz", harness.fuzzer("many_stacks.c"), "--jobs", 2)
            server, workers = self.workers(origo)
            origo.send_signal(number)
            self.assertEqual(origo.wait(), -number if number == signal.SIGKILL else 0)
            self.wait_until(lambda: not any(map(is_running, [server, *workers])))
            if number != signal.SIGKILL:
                self.assertEqual(self.summary()["workers"], 2)
        self.origo("fuzz", harness.fuzzer("many_stacks.c"), "--runs", 0, expect=0)

    def test_interrupt_does_not_wait_for_a_hang(self):
        origo = self.start("fuzz", harness.fuzzer("faults.cc"), self.inputs(b"t"), "--jobs", 1, "--timeout", "1h")
        self.workers(origo, 1)
        origo.terminate()
        self.assertEqual(origo.wait(harness.PATIENCE), 0)

    def test_target_that_writes_over_the_segment(self):
        inputs = self.inputs(*(b"W" + bytes([how]) for how in range(6)), b"bug", b"fine")
        outcome = self.origo("replay", harness.fuzzer("scribbler.c"), inputs, "--jobs", 2, expect=1)
        self.assertIn("wrote over the shared segment", outcome.stderr)
        self.assertEqual([finding["kind"] for finding in outcome.findings], ["abort"])
        self.assertEqual(outcome.summary["executions"], 8)

    def test_failed_write_is_a_clear_error_and_the_state_stays_readable(self):
        target = harness.fuzzer("many_stacks.c")
        self.origo("replay", harness.fuzzer("ten_bugs.c"), self.inputs(b"6"), expect=1)
        origo = self.start("fuzz", target, "--jobs", 1)
        self.workers(origo, 1)
        # From here on every write to a new file fails, as on a full disk.
        resource.prlimit(origo.pid, resource.RLIMIT_FSIZE, (0, 0))
        self.assertEqual(origo.wait(harness.PATIENCE), 2)
        self.assertFalse(list(self.state.glob("**/*partial")))
        self.assertEqual(self.origo("findings", expect=0).uses(), ["write_null"])
        self.assertIn("No space left on device",
                      harness.run(harness.BIN / "origo", "findings", "--json", "/dev/full", cwd=self.folder).stderr)


if __name__ == "__main__":
    unittest.main()
