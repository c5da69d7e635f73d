import tempfile
import unittest
from pathlib import Path

from bench.builder import cached


class CachedTest(unittest.TestCase):
    def setUp(self):
        self.path = Path(self.enterContext(tempfile.TemporaryDirectory()), "made")

    def names(self, key, name):
        return [path.name for path in cached(self.path, key, lambda folder: (folder / name).touch()).iterdir()]

    def test_makes_again_only_for_a_new_key(self):
        self.assertEqual(self.names("one", "first"), ["first"])
        self.assertEqual(self.names("one", "second"), ["first"])
        self.assertEqual(self.names("two", "third"), ["third"])

    def test_a_failure_is_not_kept(self):
        with self.assertRaises(FileNotFoundError):
            self.names("one", "no/such/folder")
        self.assertEqual(self.names("one", "second"), ["second"])


if __name__ == "__main__":
    unittest.main()
