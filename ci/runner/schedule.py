"""Shares fuzzing time between targets, in favour of those that still gain coverage."""

from typing import Callable, Hashable, Iterator, TypeVar

_MOST_ROUNDS = 16
_TOP_WEIGHT = 8.0  # Halves with each slice that gains nothing, down to 1.
_SHORTEST_SLICE = 0.1
# A slice starts by running the corpus again, so it should last much longer than that takes.
_SLICE_PER_START = 10

Key = TypeVar("Key", bound=Hashable)


def slices(start_costs: dict[Key, float], edges: dict[Key, int],
           time_left: Callable[[], float]) -> Iterator[tuple[Key, float]]:
    """Yields a target and its seconds until no time is left.

    After each slice the caller updates `edges`, or deletes the entry of a target that cannot go on.
    """
    round_length = sum(max(0.5, _SLICE_PER_START * cost) for cost in start_costs.values())
    rounds = min(max(int(time_left() / round_length), 1), _MOST_ROUNDS) if edges else 0
    weights = dict.fromkeys(edges, _TOP_WEIGHT)
    for rounds_left in range(rounds, 0, -1):
        waiting = {key: weights[key] for key in edges}
        total = sum(waiting.values())
        owed = total * rounds_left
        for key, weight in waiting.items():
            seconds = time_left() * weight / owed
            owed -= weight
            if seconds < _SHORTEST_SLICE:
                continue
            before = edges[key]
            yield key, seconds
            weights[key] = _TOP_WEIGHT if edges.get(key, 0) > before else max(weight / 2, 1)
