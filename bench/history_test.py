import unittest

from bench.history import History
from tests import harness


class HistoryTest(harness.TestCase):
    def test_each_step_gets_the_right_verdict(self):
        self.assertEqual(History(harness.BIN, self.inputs()).wrong_steps(self.inputs(), seed=1), {})


if __name__ == "__main__":
    unittest.main()
