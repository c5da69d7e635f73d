"""Coverage from the seeds. The stock build counts the edges of every variant."""

import bisect
import math
import re
import statistics
import tempfile
from collections.abc import Sequence
from pathlib import Path

from bench.campaign import Campaign, fuzz
from bench.libraries import Program
from bench.process import measure
from bench.session import Session
from bench.tables import print_comparison
from bench.variants import ORIGO, STOCK


class Progress:
    """A campaign's edges over its processor time, from the times at which it wrote its inputs.

    An input that was replaced by a smaller one is dated by the replacement, so these times are upper bounds.
    """

    def __init__(self, session: Session, library: Program, campaign: Campaign) -> None:
        self._scratch = session.scratch
        self._count = [session.builder.binary(library, STOCK), session.builder.seeds(library)]
        self._inputs = sorted(campaign.new_inputs.glob("*"), key=lambda path: path.stat().st_mtime)
        load = campaign.usage.processor_seconds / campaign.usage.wall_seconds
        self._times = [0.0] + [max(0, path.stat().st_mtime - campaign.started) * load for path in self._inputs]

    def _edges_of(self, inputs: Sequence[Path]) -> int:
        with tempfile.TemporaryDirectory(dir=self._scratch) as folder:
            for path in inputs:
                Path(folder, path.name).hardlink_to(path)
            output = measure([*self._count, folder, "-runs=0"], self._scratch).output
        return int(re.findall(r"cov: (\d+)", output)[-1])

    def edges_after(self, seconds: float) -> int:
        return self._edges_of(self._inputs[:bisect.bisect_right(self._times, seconds) - 1])

    def seconds_to_reach(self, edges: int) -> float:
        count = bisect.bisect_left(range(len(self._times)), edges, key=lambda n: self._edges_of(self._inputs[:n]))
        return self._times[count] if count < len(self._times) else math.inf


def run(session: Session) -> None:
    """Edges after equal processor time, and the time to reach stock's final edges"""
    variants = session.variants(STOCK, ORIGO)
    campaigns = session.interleave(session.libraries, variants,
                                   lambda trial: fuzz(session, trial, session.builder.seeds(trial.program)))
    edges: dict[str, dict[str, list[int]]] = {}
    times: dict[str, dict[str, list[float]]] = {}
    for library in session.libraries:
        progress = {name: [Progress(session, library, campaign) for campaign in cell]
                    for name, cell in campaigns[library.name].items()}
        baseline = variants[0].name
        budgets = [campaign.usage.processor_seconds for campaign in campaigns[library.name][baseline]]
        edges[library.name] = {name: [one.edges_after(budget) for one, budget in zip(cell, budgets)]
                               for name, cell in progress.items()}
        goal = statistics.median_low(edges[library.name][baseline])
        times[library.name] = {name: [one.seconds_to_reach(goal) for one in cell] for name, cell in progress.items()}
    print_comparison(f"Edges after the processor time of a {session.seconds} s stock campaign", edges, float)
    print_comparison("Processor seconds to reach the median of stock's final edges", times, float)
