"""The verdict as SARIF, JUnit XML and Markdown."""

import json
import re
import unittest
import urllib.parse
from xml.etree import ElementTree

from ci.gate.gate_case import TESTDATA, GateCase, bugs
from tests import harness

FILE = "src/<b>é & [x](y) `{0}`.cc"
FUNCTION = "Page<img>::operator[]"
PRINTED = "]]><script>x</script>\n```\n# [a](b) &amp;"


class FormatsTest(GateCase):
    def write(self, target, *arguments, expect):
        self.gate(target, *arguments, "--sarif=out/v.sarif", "--junit=out/v.xml", "--markdown=out/v.md", expect=expect)
        self.sarif = json.loads((self.folder / "out/v.sarif").read_text())
        self.results = self.sarif["runs"][0]["results"]
        self.junit = ElementTree.parse(self.folder / "out/v.xml").getroot()
        rendered = harness.run("cmark", "--to", "xml", self.folder / "out/v.md", check=True).stdout
        self.markdown = ElementTree.fromstring(re.sub(r' xmlns="[^"]*"', "", rendered))

    def write_markup(self):
        (self.folder / ".git").mkdir()
        target = harness.fuzzer(TESTDATA / "markup.cc", f"-fdebug-compilation-dir={self.folder}")
        self.write(target, self.inputs(b"r", PRINTED.encode() + b"\0\x1b[31m\xff\xef\xbf\xbf\n"), expect=1)

    def assert_location(self, location):
        physical = location["physicalLocation"]
        self.assertRegex(physical["artifactLocation"]["uri"], r"^[\w%.~-][\w%./~-]*$")
        self.assertIn(physical["artifactLocation"]["uriBaseId"], self.sarif["runs"][0]["originalUriBaseIds"])
        for key in ["startLine", "startColumn", "endLine", "endColumn"]:
            self.assertGreater(physical["region"][key], 0)

    def test_sarif_has_what_the_specification_and_code_scanning_require(self):
        self.write_markup()
        self.assertEqual(self.sarif["version"], "2.1.0")
        self.assertIn("2.1.0", self.sarif["$schema"])
        run, = self.sarif["runs"]
        self.assertTrue(run["tool"]["driver"]["name"] and run["columnKind"])
        self.assertEqual(len(self.results), 2)
        for result in self.results:
            rule = run["tool"]["driver"]["rules"][result["ruleIndex"]]
            self.assertEqual(rule["id"], result["ruleId"])
            for message in [rule["shortDescription"], rule["fullDescription"], rule["help"], result["message"]]:
                self.assertTrue(message["text"])
            self.assertTrue(result["partialFingerprints"]["primaryLocationLineHash"])
            self.assert_location(result["locations"][0])
        read, = (result for result in self.results if "codeFlows" in result)
        uri = read["locations"][0]["physicalLocation"]["artifactLocation"]["uri"]
        self.assertEqual(urllib.parse.unquote(uri), FILE)
        steps = [step["location"] for step in read["codeFlows"][0]["threadFlows"][0]["locations"]]
        self.assertEqual([step["message"]["text"] for step in steps],
                         ["Created in LLVMFuzzerTestOneInput", "Stored in Copy", "Used in " + FUNCTION])
        for step in steps:
            self.assert_location(step)

    def test_markup_stays_text(self):
        self.write_markup()
        reports = "".join(result["properties"]["report"] for result in self.results)
        failures = "".join(self.junit.itertext())
        code = "".join(node.text for node in self.markdown.iter() if node.tag in ["code", "code_block"])
        for text in [reports, failures, code]:
            for markup in [FILE, FUNCTION, PRINTED]:
                self.assertIn(markup, text)
            self.assertNotIn("\x1b", text)
        self.assertEqual({node.tag for node in self.junit.iter()}, {"testsuites", "testsuite", "testcase", "failure"})
        self.assertEqual({node.tag for node in self.markdown.iter()},
                         {"document", "heading", "paragraph", "text", "strong", "list", "item", "code", "code_block"})
        self.assertNotRegex("".join(node.text for node in self.markdown.iter("text")), "img|script")

    def test_sarif_message_makes_no_link_or_placeholder(self):
        self.write(bugs(), self.inputs(b"a"), "--replay-command=[x](1) {0}", expect=1)
        self.assertIn(r"\[x\](1) {{0}}", self.results[0]["message"]["text"])

    def test_each_format_fails_only_what_is_new_and_says_how_to_reproduce_it(self):
        self.accept(bugs(), b"a", b"cccc")
        self.write(bugs("-DTWIN"), self.inputs(b"b"), expect=1)
        self.assertEqual(sorted((result["baselineState"], result["level"]) for result in self.results),
                         [("new", "error"), ("unchanged", "note"), ("unchanged", "note")])
        command = self.results[0]["properties"]["reproduce"]
        self.assertIn(" replay ", command)
        failure, = self.junit.iter("failure")
        self.assertIn(command, failure.text)
        self.assertEqual(failure.text.count(" in LLVMFuzzerTestOneInput "), 2)
        self.assertNotIn("fuzzer::", failure.text)
        self.assertEqual([self.junit[0].get(key) for key in ["tests", "failures", "skipped"]], ["4", "1", "2"])
        self.assertIn(command + "\n", [node.text for node in self.markdown.iter("code_block")])
        self.write(bugs("-DFIXED"), expect=0)
        self.assertEqual((self.results, list(self.junit.iter("failure"))), ([], []))
        self.assertIn("Gate passed: 0 new, 0 known, 2 fixed", self.markdown.itertext())

    def test_fingerprints_and_paths_outlast_moved_lines_and_checkouts(self):
        source = self.folder / "repository/src/bugs.c"
        source.parent.mkdir(parents=True)
        seen = []
        for added, folder in [(0, self.folder / "repository"), (5, "/another/checkout")]:
            source.write_text("\n" * added + (TESTDATA / "bugs.c").read_text())
            target = harness.fuzzer(source, "-DTWIN", f"-fdebug-prefix-map={self.folder}/repository={folder}")
            self.write(target, self.inputs(b"a", b"b"), "--source-root=repository", expect=1)
            places = {result["partialFingerprints"]["primaryLocationLineHash"]:
                      result["locations"][0]["physicalLocation"] for result in self.results}
            seen.append({key: (place["artifactLocation"]["uri"], place["region"]["startLine"] - added)
                         for key, place in places.items()})
        self.assertEqual(seen[0], seen[1])
        self.assertEqual([path for path, line in seen[0].values()], ["src/bugs.c"] * 2)

    def test_source_outside_the_current_folder(self):
        def uri():
            self.write(target, self.inputs(b"a"), expect=1)
            return self.results[0]["locations"][0]["physicalLocation"]["artifactLocation"]["uri"]

        source = harness.SCRATCH / "else where/bugs.c"
        source.parent.mkdir()
        source.write_text((TESTDATA / "bugs.c").read_text())
        target = harness.fuzzer(source, "-fdebug-compilation-dir=/")
        self.assertRegex(uri(), r"^file:///.*/else%20where/bugs\.c$")
        (source.parent / ".git").mkdir()
        self.assertEqual(uri(), "bugs.c")


if __name__ == "__main__":
    unittest.main()
