"""The baseline as a folder in version control, and every way in which a gate must not pass."""

import os
import shutil
import signal
import unittest

from ci.gate.gate_case import GateCase, bugs, files_in, statuses
from tests import harness

BOTH_KNOWN = [("faults", "known"), ("use", "known")]
VERDICTS = ["--sarif=v.sarif", "--junit=v.xml", "--markdown=v.md"]


class FolderTest(GateCase):
    def git(self, *arguments):
        harness.run("git", "-c", "user.name=test", "-c", "user.email=test@example.invalid", *arguments,
                    cwd=self.baseline, check=True)

    def commit(self):
        self.git("add", "-A")
        self.git("commit", "-m", "Accept")

    def test_branches_merge_and_survive_a_crlf_checkout(self):
        self.git("init", "-b", "main")
        self.accept(bugs("-DTWIN"), b"fine")
        self.commit()
        self.git("branch", "other")
        self.accept(bugs("-DTWIN"), b"a\nline\n")
        self.commit()
        self.git("checkout", "other")
        self.accept(bugs("-DTWIN"), b"b\r\n", b"cccc")
        self.commit()
        self.git("merge", "main", "-m", "Merge")
        self.git("clone", "-c", "core.autocrlf=true", ".", self.folder / "clone")
        self.baseline = self.folder / "clone"
        self.assertIn(b"\r\n", (self.baseline / "baseline.json").read_bytes())
        before = files_in(self.baseline)
        outcome = self.gate(bugs("-DTWIN"), self.inputs(b"a", b"b"), "--update", expect=0)
        self.assertEqual(statuses(outcome), BOTH_KNOWN)
        self.assertEqual(files_in(self.baseline), before)

    def test_another_build_writes_the_same_files(self):
        self.accept(bugs(), b"a", b"cccc")
        first = files_in(self.baseline)
        shutil.rmtree(self.baseline)
        self.accept(bugs("-O0", "-DTWIN"), b"a", b"cccc")
        self.assertEqual(files_in(self.baseline), first)
        self.assertNotIn(b"/", b"".join(first.values()))

    def test_update_drops_what_is_fixed_and_nothing_else(self):
        self.accept(bugs(), b"fine")
        clean = files_in(self.baseline)
        identity = self.accept(bugs(), b"a", b"cccc").findings[0]["id"]
        foreign = ["README.md", "cost/costs.json", f"{identity}/notes.input"]
        for name in foreign:
            (self.baseline / name).parent.mkdir(exist_ok=True)
            (self.baseline / name).write_text("mine")
        self.gate(bugs("-DFIXED"), "--update", expect=0)
        self.assertEqual(sorted(map(str, files_in(self.baseline).keys() - clean.keys())), sorted(foreign))

    def test_files_may_be_links(self):
        self.accept(bugs(), b"a", b"cccc")
        self.baseline = shutil.copytree(self.baseline, self.folder / "links",
                                        copy_function=os.symlink)
        self.assertEqual(statuses(self.gate(bugs(), expect=0)), BOTH_KNOWN)

    def test_folder_with_only_a_dot_file_is_empty(self):
        (self.baseline / ".gitkeep").touch()
        self.gate(bugs(), self.inputs(b"fine"), expect=0)


class RefusalTest(GateCase):
    def assert_refused(self, why, target, *arguments, **options):
        """Exit 2 leaves the baseline as it was, and no verdict of an earlier run."""
        for option in VERDICTS:
            (self.folder / option.split("=")[1]).write_text("passed")
        before = files_in(self.baseline)
        self.assertIn(why, self.gate(target, *VERDICTS, *arguments, expect=2, **options).stderr)
        self.assertEqual(list(self.folder.glob("v.*")), [])
        self.assertEqual(files_in(self.baseline), before)

    def test_no_input(self):
        self.assert_refused("no input", bugs(), self.inputs())
        self.assert_refused("no input", bugs(), "--time=0", "--update")

    def test_target_that_does_not_start(self):
        self.assert_refused("exited with 3", bugs(), self.inputs(b"fine"), env={"DIE_AT_START": "1"})

    def test_usage(self):
        self.assert_refused("not a time", bugs(), "--time=soon")
        self.assert_refused("excludes", bugs(), "--base", bugs())
        self.assertIn("--baseline", self.origo("gate", bugs(), self.inputs(b"fine"), expect=2).stderr)

    def test_verdict_that_cannot_be_written(self):
        (self.folder / "file").touch()
        self.gate(bugs(), self.inputs(b"fine"), "--sarif=v.sarif", "--markdown=file/v.md", expect=2)
        self.assertFalse((self.folder / "v.sarif").exists())

    def test_missing_baseline(self):
        self.baseline.rmdir()
        self.assert_refused("no baseline folder", bugs(), self.inputs(b"fine"))

    def test_folder_that_is_no_baseline(self):
        (self.baseline / "main.c").write_text("int x;")
        self.assert_refused("not a baseline", bugs(), self.inputs(b"a"), "--update")

    def test_other_sanitizer(self):
        self.accept(bugs(), b"a")
        self.assert_refused("'memory'", bugs("-fsanitize=address"), "--update")

    def test_newer_format(self):
        (self.baseline / "baseline.json").write_text('{"format": 2}')
        self.assert_refused("format 2", bugs(), self.inputs(b"a"))

    def test_each_file_damaged_or_missing(self):
        self.accept(bugs(), b"a\n")
        files = [*self.baseline.rglob("*.json"), *self.baseline.rglob("*.input")]
        self.assertEqual(len(files), 3)
        for file in files:
            whole = file.read_bytes()
            for damaged in [b"", b"[]", b"<<<<<<< HEAD\n" + whole, whole[:-2]]:
                file.write_bytes(damaged)
                self.assert_refused("damaged", bugs(), "--update")
            file.unlink()
            self.assert_refused("damaged", bugs())
            file.write_bytes(whole)

    def test_interrupt(self):
        process = self.start("gate", bugs("-DFIXED"), "--baseline", self.baseline, "--update", "--time=10m", *VERDICTS)
        self.wait_until(lambda: list(self.state.glob("bugs/corpus/*")))
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.wait(harness.PATIENCE), 2)
        self.assertEqual([*self.folder.glob("v.*"), *self.baseline.iterdir()], [])


if __name__ == "__main__":
    unittest.main()
