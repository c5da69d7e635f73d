"""Fuzzes many targets within one budget, then prunes their corpora."""

import collections
import pathlib
import subprocess
import time
from typing import Any

from . import process, schedule
from .process import Words
from .target import Build, read_json

# Pruning and the gate each run the corpus again, which has grown by then.
_STARTS_KEPT_BACK = 4


class Campaign:
    def __init__(self, builds: list[Build], state: pathlib.Path, options: Words, scratch: pathlib.Path):
        self._builds = builds
        self._state = state
        self._options = options
        self._summary = scratch / "summary.json"
        self._edges: dict[Build, int] = {}
        self._first_edges: dict[Build, int] = {}
        self._seconds: dict[Build, float] = collections.defaultdict(float)
        self._corpora: dict[Build, dict[str, int]] = {}
        self._finding_inputs: dict[str, set[str]] = collections.defaultdict(set)  # By program.
        self.failed: set[Build] = set()

    def run(self, budget: float) -> None:
        end = time.monotonic() + budget
        start_costs = {build: self._fuzz(build, "--runs=0") for build in self._builds}
        self._first_edges = dict(self._edges)
        end -= _STARTS_KEPT_BACK * sum(start_costs.values())
        for build, seconds in schedule.slices(start_costs, self._edges, lambda: end - time.monotonic()):
            process.say(f"fuzzing {build} for {seconds:.1f} s")
            self._seconds[build] += self._fuzz(build, f"--time={seconds:f}")
        for build in self._edges:
            if not self._seconds[build]:
                process.say(f"error: {budget:g} s leave no time to fuzz {build}. Raise --time")
                self.failed.add(build)
        # The builds of a target share a corpus, and its first build prunes it.
        for build in {build.program.name: build for build in reversed(self._edges)}.values():
            if summary := self._origo(build, "prune", build.program, *self._options):
                self._corpora[build] = summary["corpus"]
        # Those of earlier runs too: a finding fails every run until it is fixed or accepted.
        for build in list(self._edges)[:1]:
            for finding in self._origo(build, "findings").get("findings", []):
                self._finding_inputs[finding["target"]].update(line["input"] for line in finding["lines"])

    def finding_inputs(self, build: Build) -> list[str]:
        return sorted(self._finding_inputs[build.program.name])

    def row(self, build: Build) -> dict[str, Any]:
        return {"seconds": round(self._seconds[build], 1), "edges_before": self._first_edges.get(build),
                "edges": self._edges.get(build), "corpus": self._corpora.get(build)}

    def _fuzz(self, build: Build, limit: str) -> float:
        """Returns how long it took."""
        start = time.monotonic()
        if summary := self._origo(build, "fuzz", build.program, build.corpus, limit, *self._options):
            self._edges[build] = max(summary["edges"], self._edges.get(build, 0))
        else:
            self._edges.pop(build, None)
        return time.monotonic() - start

    def _origo(self, build: Build, command: str, *arguments: str | pathlib.Path) -> dict[str, Any]:
        """Returns the summary, or nothing on failure. The gate lists the findings, so this does not."""
        words = [*arguments, "--state", self._state, "--json", self._summary]
        code = build.run(command, words, stdout=subprocess.DEVNULL)
        if code == process.FAILED:
            self.failed.add(build)
            return {}
        return read_json(self._summary)
