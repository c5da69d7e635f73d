"""Every benchmark. To add one, write a module with a `run` function and name it here."""

from collections.abc import Callable
from dataclasses import dataclass

from bench.benchmarks import (build, commands, compile_time, depot, edges, endurance, fixed, gate, magic, old_bugs,
                              profile, programs, scaling, throughput, verify)
from bench.session import Session


@dataclass(frozen=True)
class Benchmark:
    run: Callable[[Session], None]  # Its doc string is one line, for `./dev bench list`.
    seconds: int = 3
    repeats: int = 3


BENCHMARKS = {
    "throughput": Benchmark(throughput.run, seconds=5),
    "fixed": Benchmark(fixed.run),
    "asan": Benchmark(throughput.run_asan, seconds=5),
    "scaling": Benchmark(scaling.run, seconds=5),
    "edges": Benchmark(edges.run, seconds=30, repeats=5),
    "magic": Benchmark(magic.run, seconds=20, repeats=9),
    "programs": Benchmark(programs.run, repeats=5),
    "chain": Benchmark(programs.run_chain, repeats=5),
    "old-bugs": Benchmark(old_bugs.run, seconds=10),
    "replace": Benchmark(endurance.run_replace),
    "kills": Benchmark(endurance.run_kills),
    "soak": Benchmark(endurance.run_soak, seconds=1800),
    "depot": Benchmark(depot.run, seconds=60),
    "compile": Benchmark(compile_time.run),
    "gate": Benchmark(gate.run),
    "history": Benchmark(gate.run_history, repeats=20),
    "profile": Benchmark(profile.run),
    "cost": Benchmark(profile.run_cost, repeats=50),
    "verify": Benchmark(verify.run, repeats=1),
    "commands": Benchmark(commands.run),
    "build": Benchmark(build.run),
}

DEFAULT = ("throughput", "fixed")
