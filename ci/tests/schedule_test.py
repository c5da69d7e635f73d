import collections
import unittest

from ci.runner import schedule


def simulate(budget, gaining, dying=(), count=4, overhead=0.0):
    edges = dict.fromkeys(range(count), 10)
    spent = collections.Counter()
    for key, seconds in schedule.slices(dict.fromkeys(edges, 0.2), edges, lambda: budget - spent.total()):
        spent[key] += seconds + overhead
        edges[key] += key in gaining
        if key in dying:
            del edges[key]
    return spent


class ScheduleTest(unittest.TestCase):
    def test_a_target_that_gains_gets_most_and_none_starves(self):
        spent = simulate(3600, gaining=[2])
        self.assertAlmostEqual(spent.total(), 3600)
        self.assertGreater(spent[2], 4 * spent[0])
        self.assertGreater(spent[0], 200)

    def test_equal_targets_get_equal_time(self):
        for seconds in simulate(10, gaining=[]).values():
            self.assertAlmostEqual(seconds, 2.5)

    def test_the_others_get_the_time_of_a_target_that_fails(self):
        spent = simulate(3600, gaining=[], dying=[0])
        self.assertAlmostEqual(spent.total(), 3600)
        self.assertLess(spent[0], 60)

    def test_slices_that_overrun_shorten_the_later_ones(self):
        self.assertLessEqual(simulate(600, gaining=[1], count=50, overhead=0.5).total(), 600.5)

    def test_nothing_to_share(self):
        self.assertFalse(simulate(0, gaining=[]))
        self.assertFalse(simulate(60, gaining=[], count=0))


if __name__ == "__main__":
    unittest.main()
