"""Speed on the same inputs for every variant, so that cheaper inputs cannot pass for speed."""

import shutil
from pathlib import Path

from bench.libraries import Program
from bench.process import Command, measure
from bench.session import Session, Trial
from bench.tables import print_comparison
from bench.variants import MSAN_VARIANTS, STOCK

# So many short names still fit on one command line.
_MAX_INPUTS = 100_000


def _make_inputs(session: Session, library: Program) -> Path:
    """Repeats the corpus until it keeps the stock build busy for about the session's seconds."""
    corpus = Path(shutil.copytree(session.builder.corpus(library), session.new_folder() / "corpus"))
    files = sorted(corpus.iterdir())
    once = measure([session.builder.binary(library, STOCK), "-runs=0", corpus], corpus.parent).processor_seconds
    copies = max(1, min(round(session.seconds / once), _MAX_INPUTS // len(files)))
    inputs = session.new_folder()
    for index, file in enumerate(files * copies):
        (inputs / f"{index:05}").hardlink_to(file)
    return inputs


def _inputs_per_second(session: Session, trial: Trial, inputs: Path) -> float:
    binary = session.builder.binary(trial.program, trial.variant)
    names = sorted(path.name for path in inputs.iterdir())
    # libFuzzer has two ways to run inputs, and the faster one counts.
    ways: list[Command] = [[binary, "-runs=0", "."], [binary, *names]]
    if trial.variant.is_origo:
        ways = [[session.origo, "replay", binary, ".", "--jobs=1", f"--state={trial.folder}"]]
    return len(names) / min(measure(way, inputs).processor_seconds for way in ways)


def run(session: Session) -> None:
    """Executions per processor second on a fixed list of inputs"""
    variants = session.variants(*MSAN_VARIANTS)
    inputs = {library.name: _make_inputs(session, library) for library in session.libraries}
    samples = session.interleave(session.libraries, variants,
                                 lambda trial: _inputs_per_second(session, trial, inputs[trial.program.name]))
    print_comparison("Fixed inputs: executions per processor second", samples, float)
