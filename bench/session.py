"""What a benchmark is given: the user's choices, the builds, and interleaved measuring."""

import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from bench.builder import Builder, say
from bench.libraries import Program
from bench.process import BenchError
from bench.tables import Sample, Samples
from bench.variants import Variant


@dataclass(frozen=True)
class Trial:
    """One measurement."""
    program: Program
    variant: Variant
    seed: int
    folder: Path  # Empty at first, and there until the benchmark ends.


@dataclass(frozen=True)
class Session:
    builder: Builder
    libraries: Sequence[Program]
    chosen_variants: Sequence[Variant]
    seconds: int
    repeats: int
    scratch: Path

    @property
    def origo(self) -> Path:
        return self.builder.prefix / "bin/origo"

    def new_folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self.scratch))

    def variants(self, *offered: Variant) -> list[Variant]:
        """Those of `offered` that the user chose. The first is the baseline."""
        chosen = [variant for variant in offered if variant in self.chosen_variants]
        if not chosen:
            raise BenchError(f"this benchmark needs one of the variants {', '.join(v.name for v in offered)}")
        return chosen

    def interleave(self, programs: Sequence[Program], variants: Sequence[Variant],
                   measure: Callable[[Trial], Sample]) -> Samples[Sample]:
        """Measures one at a time. The variants take turns, and another goes first in each repeat."""
        samples: dict[str, dict[str, list[Sample]]] = {
            program.name: {variant.name: [] for variant in variants} for program in programs}
        for repeat in range(self.repeats):
            first = repeat % len(variants)
            for program in programs:
                say(f"{program.name}, {repeat + 1} of {self.repeats}")
                for variant in [*variants[first:], *variants[:first]]:
                    trial = Trial(program, variant, repeat + 1, self.new_folder())
                    samples[program.name][variant.name].append(measure(trial))
        return samples
