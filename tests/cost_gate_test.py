"""`origo gate` on profiling builds."""

import json
import unittest

from tests import harness


def traffic(*flags):
    return harness.fuzzer("profile/traffic.cc", "-std=c++20", "-fmemory-profile", *flags)


class CostGateTest(harness.TestCase):
    def setUp(self):
        super().setUp()
        self.corpus = self.inputs(b"m", b"mmr", b"nvl")
        self.costs = self.folder / "baseline/cost/costs.json"
        self.gate(traffic(), "--update")

    def gate(self, target, *options, expect=0):
        return self.origo("gate", target, self.corpus, "--baseline", "baseline", *options, expect=expect)

    def test_fails_when_allocations_triple(self):
        tripled = traffic("-DBLOCKS=30")
        outcome = self.gate(tripled, "--sarif", "sarif", "--source-root", harness.TESTDATA, expect=1)
        self.assertIn("allocations of ByMalloc grew from 30 to 90", outcome.stdout)
        self.assertIn(f"from 20 to 60: {self.corpus}/000001", outcome.stdout)
        self.assertIn("traffic.cc", (self.folder / "sarif").read_text())
        [stored] = self.state.glob("traffic/profiles/*.json")
        self.assertEqual([(each["function"], each["metric"], each["failed"])
                          for each in json.loads(stored.read_text())["differences"]],
                         [("ByMalloc", metric, True) for metric in ("allocations", "bytes", "accesses")])
        reproduced = harness.run("sh", "-c", outcome.summary["failures"][0]["reproduce"], cwd=self.folder, check=True)
        self.assertRegex(reproduced.stdout, r"60 +15360 +6000  ByMalloc")
        self.gate(tripled, "--tolerance", 200)
        self.origo("gate", tripled, self.corpus, "--base", traffic(), expect=1)
        self.origo("gate", traffic(), self.corpus, "--base", tripled, expect=0)
        self.gate(tripled, "--update")
        self.gate(tripled)

    def test_passes_a_rename_and_other_inlining(self):
        outcome = self.gate(traffic("-DByMalloc=Renamed", "-DINLINING=noinline"))
        self.assertEqual({each["function"] for each in outcome.summary["cost"]["differences"]}, {"ByMalloc", "Renamed"})

    def test_an_update_does_not_depend_on_workers(self):
        before = self.costs.read_bytes()
        self.gate(traffic(), "--update", "--jobs", 1)
        self.assertEqual(self.costs.read_bytes(), before)

    def test_reports_inputs_that_it_cannot_compare(self):
        (self.corpus / "000000").write_bytes(b"m" * 50)
        outcome = self.gate(traffic(), "--markdown", "verdict.md")
        self.assertEqual(outcome.summary["cost"], {"kind": "cost", "inputs": 2, "missing": 1, "differences": [],
                                                   "not_compared": [f"{self.corpus}/000000"]})
        for text in (outcome.stdout, (self.folder / "verdict.md").read_text()):
            self.assertIn(f"Not compared: {self.corpus}/000000", text)
        self.corpus = self.inputs(b"other")
        self.assertIn("1 not compared", self.gate(traffic(), expect=2).stderr)

    def test_a_damaged_baseline(self):
        self.costs.write_bytes(b"\xef\xbb\xbf" + self.costs.read_bytes().replace(b"\n", b"\r\n"))
        self.gate(traffic())
        self.costs.write_bytes(self.costs.read_bytes()[:-20])
        self.assertIn("damaged", self.gate(traffic(), expect=2).stderr)
        self.gate(traffic(), "--update")
        self.gate(traffic())


if __name__ == "__main__":
    unittest.main()
