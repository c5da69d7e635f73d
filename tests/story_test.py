"""`origo findings ID` for each kind of finding, and its commands, pasted into a shell."""

import os
import re
import shutil
import unittest

from tests import harness

ON_PATH = {"PATH": f"{harness.BIN}:{os.environ['PATH']}"}


class StoryTest(harness.TestCase):
    def story(self, target, content, *options, kind=None, **more):
        findings = self.origo("replay", target, self.inputs(content), *options, expect=1, **more).findings
        [finding] = [each for each in findings if kind in (None, each["kind"])]
        return self.origo("findings", finding["id"], expect=0).stdout

    def paste(self, story, heading):
        command = re.search(rf"^{heading}.*\n +(.*)", story, re.M)[1]
        result = harness.run("bash", "-c", command, env=ON_PATH, cwd=self.folder, input="")
        return result.returncode, result.stdout + result.stderr

    def check(self, story, steps, sign, function):
        """`steps` gives each heading and a piece of the source line that is marked under it."""
        shown = re.findall(r"^\d+\. (.*)\n(?:   .*\n)*?   > +\d+ \| (.*)", story, re.M)
        self.assertEqual([heading for heading, _ in shown], list(steps), story)
        for heading, line in shown:
            self.assertIn(steps[heading], line)
        code, output = self.paste(story, "Reproduce it")
        self.assertNotEqual(code, 0)
        self.assertIn(sign, output)
        self.assertRegex(self.paste(story, "Under gdb")[1].split("Starting program")[-1],
                         rf"(?m)^#\d+ +(0x\w+ in )?{function}\b")
        code, output = self.paste(story, "Under Origo")
        self.assertEqual(code, 1)
        self.assertIn(f"known finding {story[:8]}", output)

    def test_origin_chain_with_awkward_names(self):
        folder = self.folder / "it's \u00e9 $(here)\x1b[2J"
        folder.mkdir()
        source = (harness.TESTDATA / "markup.c").read_bytes().replace(b"\n", b" // \x1b[2J\r\n")
        (folder / "a b.c").write_bytes(b"\xef\xbb\xbf" + source)
        target = shutil.copy(harness.fuzzer(folder / "a b.c"), folder / "tar\nget")
        story = self.story(target, b"<\x1b[2J")
        self.assertNotRegex(story, "[\x1b\r]")
        self.assertIn("0000  3c 1b 5b 32 4a ", story)
        self.check(story, {"Created here, on the heap": "malloc", "Copied here": "*to = *from", "Used here": "== 1"},
                   "use-of-uninitialized-value", "inspect")

        moved = folder.rename(self.folder / "moved")
        self.assertIn("source file is missing", self.origo("findings", story[:8], expect=0).stdout)
        found = self.origo("findings", story[:4], "--sources", moved, expect=0).stdout
        self.assertIn("*to = *from", found)
        self.assertNotIn("newer", found)
        (moved / "a b.c").write_text("shorter\n")
        self.assertIn("newer than the finding", self.origo("findings", story[:8], "--sources", moved, expect=0).stdout)

    def test_other_kinds(self):
        target = harness.fuzzer("faults.cc", "-fsanitize=address,undefined")
        for content, steps, sign, function, options in [
            (b"f", {"Allocated here": "malloc", "Freed here": "free(", "Used here": "*escaped"},
             "heap-use-after-free", "UseAfterFree", []),
            (b"l", {"Allocated here, and never freed": "malloc(7)"}, "leak of 7", "Leak", []),
            (b"w", {"Failed here": "INT32_MAX"}, "signed integer overflow", "Wrap", []),
            (b"e", {"Thrown here, and never caught": "throw"}, "nobody catches this", "Throw", []),
            (b"m", {"Ran out of memory here": "malloc"}, "out-of-memory", "AllocateAtOnce", []),
            (b"t", {"Still running here when time ran out": "Busy"}, "timeout after", "Spin", ["--timeout", 0.5]),
        ]:
            with self.subTest(sign):
                self.check(self.story(target, content, *options), steps, sign, function)

    def test_signal(self):
        self.check(self.story(harness.fuzzer("ladder.c"), b"ladder"), {"Failed here": "*null = 2"}, "SEGV", "deep_bug")

    def test_commands_keep_the_options_of_the_run(self):
        story = self.story(harness.fuzzer("ladder.c"), b"ladder", "--", "-print_final_stats=1",
                           env={"MSAN_OPTIONS": "exitcode=42", "PASSWORD": "sesame"})
        code, output = self.paste(story, "Reproduce it")
        self.assertEqual(code, 42)
        self.assertIn("stat::number_of_executed_units", output)
        self.assertFalse([path for path in self.state.rglob("*.json") if "sesame" in path.read_text()])

    def test_the_replay_command_keeps_the_allocators_that_made_the_id(self):
        story = self.story(harness.fuzzer("ten_bugs.c"), b"0", "--allocator", "make_header")
        self.assertIn(f"known finding {story[:8]}", self.paste(story, "Under Origo")[1])

    def test_a_stored_finding_is_not_replayed_when_a_campaign_starts(self):
        target, log = harness.fuzzer("ladder.c"), self.folder / "executions"
        self.story(target, b"ladder")
        [finding] = self.origo("fuzz", target, "--runs", 0, "--jobs", 1, env={"LOG": str(log)}, expect=1).findings
        self.assertEqual((finding["status"], finding["replayed"]), ("known", True))
        self.assertEqual([line.split()[1] for line in log.read_text().splitlines()].count("6"), 1)

    def test_notes_are_kept(self):
        library = harness.build("uninstrumented.c", "-fPIC", "-shared", stock=True)
        story = self.story(harness.fuzzer("uses_library.c", library), b"")
        self.assertIn(f"NOTE: {library} was built without MemorySanitizer", story)
        self.assertIn("1. Created here, as the stack variable 'byte'", story)


if __name__ == "__main__":
    unittest.main()
