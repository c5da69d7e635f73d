"""Origo through MODULE.bazel, built from source by a workspace whose own compiler is gcc."""

import unittest

from .consumer import Consumer


class ModuleTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.consumer = Consumer(cls, as_module=True, from_source=True)

    def test_finds_the_bug_with_its_origin(self):
        log = self.consumer.run("bazel test //record:fuzzer --test_output=errors", 3)
        self.assertRegex(log, r"(?s)use-of-uninitialized-value.*is_adult.*parse_record")
        self.assertIn("record/record.c:", log)

    def test_builds_origo_once_for_all_sanitizers(self):
        actions = self.consumer.run("""bazel aquery 'outputs(".*/bin/origo(-cc)?", deps(//record:all))'""")
        self.assertEqual(actions.count("Mnemonic: Genrule"), 2, actions)
