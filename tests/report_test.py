"""`origo report` in a real browser, and the history that it is made from."""

import json
import shutil
import signal
import struct
import unittest

from tests import harness
from tools.report.browser import Browser

MARKUP = '</script><img src=x onerror="hacked=1"><!--<script>&amp;'
NAME = '<img src=x onerror="hacked=1">'


def setUpModule():
    global browser
    browser = Browser()
    unittest.addModuleCleanup(browser.close)


class ReportTest(harness.TestCase):
    def show(self, *options, scheme="light"):
        outcome = self.origo("report", "--output", "report.html", *options, expect=0)
        browser.open(self.folder / "report.html", scheme)
        self.addCleanup(lambda: self.assertEqual(browser.errors, []))
        return outcome

    def texts(self, selector):
        return browser.evaluate(f"[...document.querySelectorAll({json.dumps(selector)})].map(e => e.textContent)")

    def unfold(self):
        for _ in range(2):
            browser.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")

    def own_copy(self, *flags):
        """A target and a source that the test may remove, both with markup for a name."""
        source = shutil.copy(harness.TESTDATA / "markup.c", self.folder / f"{NAME}.c")
        return shutil.copy(harness.fuzzer(source, *flags), self.folder / NAME)

    def test_markup_stays_text(self):
        self.origo("replay", self.own_copy(), self.inputs(MARKUP.encode() + b"\xff\0", b"fine"), expect=1)
        self.show()
        self.unfold()
        self.assertEqual(self.texts(".steps h4"), ["1. Created here, on the heap", "2. Copied here", "3. Used here"])
        self.assertIn("</script><script>hacked = 1</script><!--", self.texts(".marked")[0])
        self.assertIn("{{data}}", self.texts(".marked")[1])
        self.assertEqual(self.texts(".input"), [MARKUP + r"\xff\x00"])
        self.assertRegex(self.texts(".hex")[0], "^0000  3c 2f 73 63 ")
        self.assertEqual(self.texts(".finding > summary .faint"), [NAME])
        self.assertEqual(self.texts("#edges summary code"), [f"{NAME}.c"])
        self.assertEqual(browser.evaluate("[typeof hacked, document.images.length, document.scripts.length]"),
                         ["undefined", 0, 2])
        self.assertEqual([url for url in browser.requests if url != "data:,"], [(self.folder / "report.html").as_uri()])

    def test_new_findings_come_first(self):
        target = harness.fuzzer("markup.c")
        for old, new in [(b"<", b"!"), (b"!", b"<")]:
            self.origo("gate", target, self.inputs(old), "--baseline", "baseline", "--update", expect=0)
            for command, *options in [("fuzz", "--runs", 0), ("replay",), ("gate", "--baseline", "baseline")]:
                self.origo(command, target, self.inputs(new), *options, expect=1)
                self.show()
                self.assertEqual(self.texts(".finding .badge"), ["new", "known"], command)
                self.assertEqual(self.texts(".input"), [new.decode()])
            for folder in (self.state, self.folder / "baseline"):
                shutil.rmtree(folder)

    def test_keyboard_and_both_schemes(self):
        self.origo("fuzz", harness.fuzzer("markup.c"), self.inputs(b"<", b"!"), "--runs", 100, "--jobs", 1, expect=1)
        colours = []
        for scheme in ("light", "dark"):
            self.show(scheme=scheme)
            colours.append(browser.evaluate("['color', 'backgroundColor'].map(key => "
                                            "Number(getComputedStyle(document.body)[key].match(/\\d+/)) > 128)"))
        self.assertEqual(colours, [[False, True], [True, False]])
        for _ in range(30):
            browser.press("Tab")
            if browser.evaluate("document.activeElement.matches('.finding:not([open]) > summary')"):
                break
        browser.press("Enter")
        self.assertEqual(len(self.texts(".finding[open] .steps")), 2)
        browser.evaluate("document.querySelector('input').focus()")
        browser.call("Input.insertText", text="segv CRASH")
        self.assertEqual(self.texts(".finding:not([hidden]) > summary strong"), ["SEGV in crash"])

        self.assertEqual(self.texts("figcaption strong"),
                         ["Edges", "Executions per second", "Corpus size", "Depot memory"])
        before = self.texts("figcaption")[0]
        browser.evaluate("document.querySelector('svg').focus()")
        browser.press("ArrowLeft")
        self.assertNotEqual(self.texts("figcaption")[0], before)

    def test_coverage_outlives_target_and_sources(self):
        target = self.own_copy()
        self.origo("replay", target, self.inputs(b"<", b"!", b"fine"), expect=1)
        for missing in (0, 1):
            self.show()
            self.assertEqual(self.texts(".never code"), ["never_called"])
            self.assertEqual(len(self.texts(".missing")), missing)
            for path in self.folder.glob("<img*"):
                path.unlink()
        self.assertIn("source file is missing", self.texts(".finding .notice")[0])

        shutil.copy(harness.fuzzer("ladder.c"), target)
        for stored_map in self.state.glob("*/coverage/*/*.json"):
            stored_map.unlink()
        self.show()
        self.assertIn("removed or rebuilt", self.texts("#edges .notice")[0])

    def test_coverage_of_inlined_code_and_libraries(self):
        (self.folder / "library.cc").write_text("""#include <vector>
            volatile int sink;
            static inline void Inlined(int n) { if (n > 1) sink = 1; else if (n) sink = sink + 2; }
            void Unused() { sink = 3; }
            void Used(int n) { std::vector<int> all(n); Inlined(all.size()); }""")
        (self.folder / "main.cc").write_text("""void Used(int);
            extern "C" int LLVMFuzzerTestOneInput(const char*, unsigned long n) { Used(n); return 0; }""")
        flags = ["-O1", "-fsanitize=address"]
        library = harness.build(self.folder / "library.cc", *flags, "-fsanitize=fuzzer-no-link", "-shared", "-fPIC")
        self.origo("replay", harness.fuzzer(self.folder / "main.cc", *flags, library), self.inputs(b"a", b"abc"),
                   expect=0)
        self.show()
        self.unfold()
        self.assertEqual(self.texts("#edges summary code"), ["library.cc", "main.cc"])
        self.assertEqual(self.texts("#edges details td code"), ["Inlined", "Unused", "Used", "LLVMFuzzerTestOneInput"])
        self.assertEqual(self.texts(".never code"), ["Unused"])

    def test_line_coverage_and_lcov(self):
        target = self.own_copy("-fline-profile")
        self.origo("replay", target, self.inputs(b"a"), expect=0)
        self.assertIn("-fline-profile", self.origo("report", "--lcov", "out.info", expect=2).stderr)
        self.origo("profile", target, self.inputs(b"a", b"b", b"c"), expect=0)
        self.show("--lcov", "out.info")
        self.unfold()
        self.assertIn("The line that never runs", "".join(self.texts("#lines .missed")))
        self.assertIn("<script>hacked", "".join(self.texts("#lines .hit")))
        self.assertEqual(browser.evaluate("typeof hacked"), "undefined")
        lcov = (self.folder / "out.info").read_text().splitlines()
        source = (harness.TESTDATA / "markup.c").read_text().splitlines()
        ran, never = (n for n, line in enumerate(source, 1) if "malloc(" in line or "line that never" in line)
        self.assertLessEqual({f"SF:{target}.c", f"DA:{ran},3", f"DA:{never},0", "FNDA:3,create", "FNDA:0,never_called",
                              f"LF:{sum(line.startswith('DA:') for line in lcov)}", "end_of_record"}, set(lcov))

    def test_flame_graph_and_cost_differences(self):
        (self.folder / "grow.cc").write_text("""#include <stdlib.h>
            void* volatile kept;
            template <typename T> void Grow() { for (int i = 0; i < TIMES; ++i) free(kept = malloc(8)); }
            void Once() { free(kept = malloc(2400)); }
            struct img;
            extern "C" int LLVMFuzzerTestOneInput(const char*, size_t) { Grow<img>(); Once(); return 0; }""")
        old, new = (harness.fuzzer(self.folder / "grow.cc", "-fmemory-profile", f"-DTIMES={n}") for n in (10, 100))
        self.origo("profile", new, self.inputs(b"a"), expect=0)
        self.origo("gate", new, self.inputs(b"a"), "--base", old, expect=1)
        self.show()
        self.assertEqual(self.texts("#cost tbody td")[:6], ["failed", "Grow<img>", "allocations", "10", "100", "+900%"])
        above = ["all: 3.1 KiB, 100%", "LLVMFuzzerTestOneInput: 3.1 KiB, 100%"]
        self.assertEqual(self.texts(".flame button"), [*above, "Once: 2.3 KiB, 75%", "Grow<img>: 800 B, 25%"])
        browser.evaluate("document.querySelector('.flame button:last-child').focus()")
        browser.press("Enter")
        self.assertEqual(self.texts(".flame button"), [*above, "Grow<img>: 800 B, 25%"])

        for path in self.state.glob("*/profiles/*"):
            path.write_text('{"kind": "heap", "sites": [7]}')
        self.assertIn("skipping the damaged heap profile", self.show().stderr)

    def test_empty_and_damaged_states(self):
        self.assertIn("not a state folder", self.origo("report", "--output", "report.html", expect=2).stderr)
        self.origo("replay", harness.fuzzer("markup.c"), self.inputs(b"fine"), expect=0)
        self.show()
        for path in self.state.rglob("*.json"):
            path.write_text('{"functions": [], "edges": [[1, [7]]]}')
        self.assertIn("skipping the damaged run", self.show().stderr)
        self.assertEqual(self.texts("#findings p"), ["No findings."])
        self.origo("replay", harness.fuzzer("markup.c"), self.inputs(b"fine"), expect=0)
        self.assertIn("skipping the damaged map", self.show().stderr)
        self.assertIn("never_called", self.texts(".never code"))


class HistoryTest(harness.TestCase):
    def runs(self):
        return sorted(self.state.glob("*/runs/*.json"))

    def test_a_killed_campaign_keeps_its_history(self):
        process = self.start("fuzz", harness.fuzzer("ladder.c", "-DCORRECT"), "--jobs", 1)
        self.wait_until(lambda: list(self.state.glob("*/coverage/*/*.json")) and list(self.state.rglob("*.edges")))
        process.send_signal(signal.SIGKILL)
        process.wait()
        run = json.loads(self.runs()[-1].read_text())
        self.assertEqual(run["command"], "fuzz")
        self.assertGreater(run["samples"][-1][2], 0)

    def test_coverage_adds_up_in_one_file(self):
        reached = []
        for content in (b"la", b"ladd", b"la"):
            self.origo("replay", harness.fuzzer("ladder.c", "-DCORRECT"), self.inputs(content), expect=0)
            [path] = self.state.rglob("*.edges")
            reached.append(set(struct.iter_unpack("<Q", path.read_bytes())))
        self.assertLess(reached[0], reached[1])
        self.assertEqual(reached[1], reached[2])

    def test_old_runs_expire_with_their_builds(self):
        old = shutil.copy(harness.fuzzer("markup.c"), self.folder / "ladder")
        self.origo("replay", old, self.inputs(b"a"), expect=0)
        [old_build] = self.state.glob("*/coverage/*")
        self.origo("replay", harness.fuzzer("ladder.c", "-DCORRECT"), self.inputs(b"a"), expect=0)
        latest = self.runs()[-1]
        for index in range(70):
            shutil.copy(latest, latest.with_name(f"{latest.name[:14]}{index:08}.00000001.json"))
        self.origo("replay", harness.fuzzer("ladder.c", "-DCORRECT"), self.inputs(b"a"), expect=0)
        self.assertEqual((len(self.runs()), old_build.exists(), len(list(self.state.glob("*/coverage/*")))),
                         (32, False, 1))


if __name__ == "__main__":
    unittest.main()
