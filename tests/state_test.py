"""The state folder, and the commands that tidy it."""

import os
import pathlib
import shutil
import unittest
import zipfile

from tests import harness


class StateTest(harness.TestCase):
    def test_inputs_as_people_keep_them(self):
        corpus = self.folder / "cörpus dir"
        (corpus / ".hidden/deeper").mkdir(parents=True)
        (corpus / ".hidden/deeper/é one").write_bytes(b"0")
        (corpus / "empty").write_bytes(b"")
        (corpus / "loop").symlink_to(corpus)
        (corpus / "dangling").symlink_to("nowhere")
        (corpus / "link").symlink_to(self.inputs(b"6") / "000000")
        with zipfile.ZipFile(self.folder / "more.zip", "w") as archive:
            archive.writestr("a/b", "8")
        outcome = self.origo("replay", harness.fuzzer("ten_bugs.c"), corpus, "more.zip", expect=1)
        self.assertEqual((outcome.uses(), outcome.summary["executions"]), (["divide", "use_first", "write_null"], 4))

    def test_replaying_nothing_is_no_pass(self):
        self.origo("replay", harness.fuzzer("ten_bugs.c"), self.inputs(), expect=2)

    def test_minimize_keeps_the_finding_and_its_origin(self):
        target = harness.fuzzer("ten_bugs.c")
        [before] = self.origo("replay", target, self.inputs(b"1" + b"0" * 5000), expect=1).findings
        [after] = self.origo("minimize", target, before["id"], expect=0).findings
        self.assertEqual((after["id"], pathlib.Path(after["input"]).read_bytes()), (before["id"], b"1"))
        self.assertEqual(self.origo("findings", before["id"], expect=0).findings[0]["input"], after["input"])
        self.origo("minimize", target, "nonesuch", expect=2)

    def test_the_start_of_two_ids_is_refused(self):
        target = harness.fuzzer("ten_bugs.c")
        [finding] = self.origo("replay", target, self.inputs(b"6"), expect=1).findings
        folder = pathlib.Path(finding["input"]).parent
        twin = finding["id"][:7] + ("1" if finding["id"].endswith("0") else "0")
        [record] = shutil.copytree(folder, folder.with_name(twin)).glob("*.json")
        record.write_text(record.read_text().replace(finding["id"], twin))
        for command in (["findings"], ["minimize", target]):
            self.assertIn("Give more of the ID", self.origo(*command, twin[:7], expect=2).stderr)

    def test_prune_loses_no_edge_and_no_finding(self):
        target = harness.fuzzer("many_stacks.c", "-DBUG")
        [finding] = self.origo("fuzz", target, self.inputs(b"!" * 40), "--runs", 20000, expect=1).findings
        corpus = self.state / target.name / "corpus"
        files = len(os.listdir(corpus))
        edges = self.origo("replay", target, corpus).summary["edges"]
        self.assertGreater(edges, 10)
        self.origo("prune", target)
        self.assertLess(len(os.listdir(corpus)), files)
        self.assertEqual(self.origo("replay", target, corpus).summary["edges"], edges)
        self.assertEqual(self.origo("replay", target, finding["input"], expect=1).findings[0]["id"], finding["id"])

    def test_merge_and_plain_union_both_keep_everything(self):
        target = harness.fuzzer("ten_bugs.c")
        self.origo("replay", target, self.inputs(b"6", b"0"), "--state", "a", expect=1)
        self.origo("replay", target, self.inputs(b"8", b"0 longer"), "--state", "b", expect=1)
        self.origo("merge", "a", "b", expect=0)
        for state in "ab":
            shutil.copytree(self.folder / state, self.folder / "union", dirs_exist_ok=True)
        for state in (".origo", "union"):
            outcome = self.origo("findings", "--state", state, expect=0)
            self.assertEqual(outcome.uses(), ["divide", "use_first", "write_null"])
            self.assertEqual(sorted(pathlib.Path(each["input"]).read_bytes() for each in outcome.findings),
                             [b"0", b"6", b"8"])
        self.origo("merge", "missing", expect=2)

    def test_two_campaigns_share_a_folder(self):
        campaigns = [self.start("fuzz", harness.fuzzer("ten_bugs.c"), "--runs", 30000, "--seed", seed, "--jobs", 1)
                     for seed in (1, 2)]
        self.assertEqual([campaign.wait() for campaign in campaigns], [1, 1])
        outcome = self.origo("findings", expect=0)
        self.assertEqual((len(outcome.findings), outcome.stderr), (10, ""))

    def test_newer_format_is_refused_by_name(self):
        self.state.mkdir()
        (self.state / "FORMAT").write_text("origo state 7\r\n")
        for arguments in (["findings"], ["fuzz", harness.fuzzer("ten_bugs.c")], ["merge", ".origo", "--state", "x"]):
            self.assertIn("format 7", self.origo(*arguments, expect=2).stderr)


if __name__ == "__main__":
    unittest.main()
