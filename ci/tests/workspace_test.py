"""The rules, their manual and continuous fuzzing, through WORKSPACE with an installed Origo."""

import json
import re
import shutil
import tarfile
import unittest
import zipfile
from xml.etree import ElementTree

import yaml

from .consumer import ROOT, Consumer, blocks

CONTINUOUS = "bazel run @origo//ci:continuous -- "
TEST_FAILED = 3


class WorkspaceTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.consumer = Consumer(cls, as_module=False, from_source=False)
        cls.root, cls.sh = cls.consumer.root, cls.consumer.run
        shutil.copytree(ROOT / "ci/tests/testdata", cls.root, dirs_exist_ok=True)
        cls.sh("bazel run //maze:fuzzer_update && git add -A && git commit -q -m more")

    def setUp(self):
        self.consumer.restore()

    def advice(self, log, target):
        """The command that a log gives for `target`."""
        return re.search(rf"^\s*(bazel run {target} .*)", log, re.M)[1]

    def edit(self, path, old, new):
        text = (self.root / path).read_text()
        self.assertIn(old, text)
        (self.root / path).write_text(text.replace(old, new))

    def targets(self):
        summary = json.loads((self.root / "origo-reports/summary.json").read_text())
        return {(row["label"], row["sanitizer"]): row for row in summary["targets"]}

    def test_the_manual(self):
        example = "".join(path.read_text() for path in (ROOT / "examples/bazel").rglob("[BMW]*") if path.is_file())
        for block in blocks("bazel.md", "starlark"):
            for statement in block.split("\n\n"):
                self.assertIn(statement, example)
        for line in "".join(blocks("bazel.md", "sh")).splitlines():
            self.sh(line, TEST_FAILED if "# fails" in line else 0)

    def test_finds_the_bug_with_its_origin(self):
        log = self.sh("bazel test //record:fuzzer //record:record_test --test_output=errors", TEST_FAILED)
        self.assertRegex(log, r"(?s)use-of-uninitialized-value.*is_adult.*parse_record")
        suites = ElementTree.parse(self.root / "bazel-testlogs/record/fuzzer/test.xml").getroot()
        self.assertEqual([(suite.get("name"), suite.get("failures")) for suite in suites],
                         [("record.fuzzer.memory", "1"), ("record.fuzzer.address", "0")])
        log = (self.root / "bazel-testlogs/record/record_test/test.log").read_text()
        self.assertRegex(log, r"(?s)OK \] Record.Adult.*use-of-uninitialized-value.*heap allocation.*parse_record")

    def test_origo_can_be_built_from_source(self):
        self.sh("bazel build --repo_env=ORIGO_PREFIX= --nobuild //record:fuzzer")
        self.assertIn("has no bin/origo", self.sh("bazel build --repo_env=ORIGO_PREFIX=/none //plain", 1))
        self.assertRegex(self.sh("bazel build --repo_env=ORIGO_PREFIX= --repo_env=ORIGO_CACHE=/none //plain", 1),
                         "Run `.*/dev setup`")

    def test_an_existing_test_keeps_its_environment(self):
        self.sh("bazel test //plain:msan_test")

    def test_llvm_22(self):
        self.sh("bazel test //plain --repo_env=ORIGO_LLVM=22")
        self.assertRegex(self.sh("readelf -p .comment bazel-bin/plain/plain_bin.builds/memory/plain.plain"),
                         "clang version 22")

    def test_a_missing_baseline_never_passes(self):
        shutil.rmtree(self.root / "maze/baseline")
        log = self.sh("bazel test //maze:fuzzer --test_output=errors", TEST_FAILED)
        self.assertIn("has no baseline in maze/baseline/memory", log)
        self.assertIn('Add `baseline = "FOLDER"`', self.sh("bazel run //plain:plain_update", 2))

    def test_shards_split_a_replay(self):
        self.sh("bazel test //maze:fuzzer //plain")
        for shard in ["shard_1_of_2", "shard_2_of_2"]:
            with zipfile.ZipFile(self.root / "bazel-testlogs/maze/fuzzer" / shard / "test.outputs/outputs.zip") as kept:
                self.assertEqual(json.loads(kept.read("maze.fuzzer.memory.json"))["executions"], 2)

    def test_what_shards_find_is_reproduced_merged_and_accepted(self):
        gate = ("bazel test //maze:fuzzer_gate --test_output=errors --test_arg=--runs=20000"
                " --test_env=TEST_RANDOM_SEED=1")
        log = self.sh(gate, TEST_FAILED)
        self.assertIn("enter_maze", self.sh(self.advice(log, "//maze:fuzzer_run"), 1))
        self.sh(self.advice(log, "//maze:fuzzer_update"))
        self.sh(gate + " --nozip_undeclared_test_outputs")
        self.sh('"$ORIGO_PREFIX/bin/origo" merge bazel-testlogs/maze/fuzzer_gate/shard_*/test.outputs/state')
        self.assertIn("enter_maze", self.sh('"$ORIGO_PREFIX/bin/origo" findings', None))
        self.assertIn("--test_timeout=751", self.sh(gate + " --test_arg=--time=10m", TEST_FAILED))

    def test_the_cost_gate_fails_on_more_allocations(self):
        self.sh("bazel run //record:fuzzer_cost_update")
        self.assertIn("fuzzer_cost\n", self.sh("bazel query 'tests(//record:all) - attr(tags, manual, //record:all)'"))
        self.edit("record/fuzzer.cc", "  is_adult(", "  for (int i = 0; i < 100; ++i) is_adult(")
        log = self.sh("bazel test //record:fuzzer_cost --test_output=errors", TEST_FAILED)
        self.assertIn("parse_record", self.sh(self.advice(log, "//record:fuzzer_cost"), 1))
        self.sh(self.advice(log, "//record:fuzzer_cost_update"))
        self.sh("bazel test //record:fuzzer_cost")

    def test_the_flag_replaces_the_sanitizers(self):
        (self.root / "input").write_text("+")
        replay = "//plain:plain_run -- --regression input"
        self.sh("bazel run " + replay)
        self.assertIn("overflow", self.sh("bazel run --@origo//ci:sanitizer=undefined " + replay, 1))
        self.assertIn("Give one or more of", self.sh("bazel run --@origo//ci:sanitizer=thread " + replay, 1))

    def test_the_oss_fuzz_archive_runs(self):
        self.sh("bazel build //maze:fuzzer_oss_fuzz")
        out = self.root / "out"
        with tarfile.open(self.root / "bazel-bin/maze/fuzzer_oss_fuzz.tar") as archive:
            archive.extractall(out)
        self.assertEqual((out / "fuzzer.dict").read_text(), '"mino"\n"taur"\n"minotaur"\n')
        self.assertIn("max_len", (out / "fuzzer.options").read_text())
        self.assertEqual(len(zipfile.ZipFile(out / "fuzzer_seed_corpus.zip").namelist()), 4)
        self.assertIn("Done", self.sh("GENERATED=$(echo out/fuzzer.runfiles/*/maze/generated.txt) out/fuzzer -runs=0"))

    def test_changes_pick_their_fuzz_tests(self):
        for change, affected in [
            ("echo >README", []),
            ("echo >>record/record_test.cc", []),
            ("echo >>record/record.h", ["//record:fuzzer"]),
            ("echo >>maze/generator.c; echo >>plain/BUILD", ["//maze:fuzzer", "//plain:plain"]),
            ("echo >'maze/corpus/new input'", ["//maze:fuzzer"]),
            ("rm maze/corpus/a", ["//maze:fuzzer"]),
            ("echo >>.bazelrc", ["//maze:fuzzer", "//plain:plain", "//record:fuzzer"]),
        ]:
            self.consumer.restore()
            listed = self.sh(f"{change}; {CONTINUOUS} list --since main 2>/dev/null")
            self.assertEqual(listed.split(), affected, change)
        self.assertIn("git diff", self.sh(CONTINUOUS + "gate --since no-such-branch", 2))

    def run_templates(self, github, gitlab, expect):
        """Yields after the commands of each of two jobs, apart from those that install Debian's packages."""
        job, = yaml.safe_load((ROOT / "ci/templates" / github).read_text())["jobs"].values()
        jobs = yaml.safe_load((ROOT / "ci/templates/gitlab-ci.yml").read_text())
        folder = self.consumer.folder
        variables = {"FUZZ_TIME": "15s" if "nightly" in gitlab else "1s", "GITHUB_BASE_REF": "main",
                     "CI_MERGE_REQUEST_DIFF_BASE_SHA": "main", "GITHUB_PATH": str(folder / "path"),
                     "GITHUB_STEP_SUMMARY": str(folder / "summary"), "TMPDIR": str(folder),
                     "RUNNER_TEMP": self.sh("mktemp -d", TMPDIR=str(folder)).strip()}
        for command in [step["run"] for step in job["steps"] if "run" in step and "apt-get" not in step["run"]]:
            self.sh(command, expect if command.startswith("bazel") else 0, **variables)
        yield
        commands = jobs[".origo"]["before_script"] + jobs[gitlab]["script"]
        self.sh("\n".join(command for command in commands if "apt-get" not in command), expect, **variables)
        yield

    def test_the_gate_templates(self):
        self.sh("git update-ref refs/remotes/origin/main main && git checkout -q -B change")
        self.edit("maze/corpus/a", "a", "minotaur")
        self.sh("git commit -q -a -m change")
        for _ in self.run_templates("github-gate.yml", "origo-gate", 1):
            self.assertEqual([row["verdict"] for row in self.targets().values()], ["failed"])
            run, = json.loads((self.root / "origo-reports/origo.sarif").read_text())["runs"]
            location = run["results"][0]["locations"][0]["physicalLocation"]
            self.assertEqual(location["artifactLocation"]["uri"], "maze/fuzzer.c")
        self.assertIn("enter_maze", (self.consumer.folder / "summary").read_text().replace("\\", ""))

    def test_the_nightly_templates(self):
        self.sh("bazel run //record:fuzzer_update")
        first, second = (self.targets() for _ in self.run_templates("github-nightly.yml", "origo-nightly", 1))
        self.assertEqual({key: row["verdict"] for key, row in second.items()}, {
            ("//maze:fuzzer", "memory"): "failed", ("//plain:plain", "memory"): "passed",
            ("//record:fuzzer", "address"): "passed", ("//record:fuzzer", "memory"): "passed"})
        plain = "//plain:plain", "memory"
        self.assertGreater(second[plain]["edges_before"], first[plain]["edges_before"], "it did not resume")
        self.assertEqual(len(list((self.root / ".origo/plain.plain/corpus").iterdir())),
                         second[plain]["corpus"]["after"])
