import contextlib
import io
import math
import unittest

from bench.tables import print_comparison


def rows(samples):
    with contextlib.redirect_stdout(io.StringIO()) as output:
        print_comparison("Title", samples, float)
    return output.getvalue().strip().splitlines()[4:]


class ComparisonTest(unittest.TestCase):
    def test_medians_spreads_and_the_geometric_mean(self):
        self.assertEqual(rows({"a": {"old": [900, 1000, 1300], "new": [2000]}, "b": {"old": [0.5], "new": [4]}}),
                         ["| a | 1,000 ±20% | 2,000 (2.00x) |",
                          "| b | 0.5 | 4 (8.00x) |",
                          "| geometric mean | 1.00x | 4.00x |"])

    def test_a_missed_goal_is_not_averaged_away(self):
        self.assertEqual(rows({"a": {"old": [1], "new": [math.inf]}, "b": {"old": [1], "new": [1, 2, math.inf]}}),
                         ["| a | 1 | not reached |",
                          "| b | 1 | 2, reached 2 of 3 (2.00x) |",
                          "| geometric mean | 1.00x | none |"])


if __name__ == "__main__":
    unittest.main()
