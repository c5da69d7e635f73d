"""What the gate costs, and whether it is always right."""

import itertools
import os
import statistics
from pathlib import Path

from bench.builder import say
from bench.history import STEPS, History
from bench.libraries import Program
from bench.process import BenchError, Command, measure
from bench.session import Session, Trial
from bench.tables import print_comparison, print_table
from bench.variants import ORIGO, STOCK

_INPUTS = 10_000
_JOBS = 2


def _make_inputs(session: Session, library: Program) -> Path:
    """The corpus, repeated."""
    corpus = [path.read_bytes() for path in sorted(session.builder.corpus(library).iterdir())]
    inputs = session.new_folder()
    for index, content in zip(range(_INPUTS), itertools.cycle(corpus)):
        (inputs / f"{index:05}").write_bytes(content)
    return inputs


def _seconds(session: Session, trial: Trial, inputs: Path) -> dict[str, float]:
    binary = session.builder.binary(trial.program, trial.variant)
    ways: dict[str, Command]
    if trial.variant.is_origo:
        common: Command = [binary, ".", f"--jobs={_JOBS}", f"--state={trial.folder}"]
        verdicts = session.new_folder()
        ways = {"origo replay": [session.origo, "replay", *common],
                "origo gate": [session.origo, "gate", *common, f"--baseline={session.new_folder()}",
                               *(f"--{name}={verdicts / name}" for name in ["sarif", "junit", "markdown"])]}
    else:
        ways = {"folder": [binary, "-runs=0", "."], "files": [binary, *sorted(os.listdir(inputs))]}
    seconds = {name: measure(command, inputs).wall_seconds for name, command in ways.items()}
    # libFuzzer has two ways to run inputs, and the faster one counts.
    return seconds if trial.variant.is_origo else {"stock replay": min(seconds.values())}


def run(session: Session) -> None:
    """Seconds to gate 10,000 inputs on two cores, beside replaying them"""
    inputs = {library.name: _make_inputs(session, library) for library in session.libraries}
    samples = session.interleave(session.libraries, [STOCK, ORIGO],
                                 lambda trial: _seconds(session, trial, inputs[trial.program.name]))
    seconds = {library: {way: [repeat[way] for repeat in cell] for cell in cells.values() for way in cell[0]}
               for library, cells in samples.items()}
    print_comparison(f"Seconds for {_INPUTS:,} inputs", seconds, float)
    print_table("Seconds that the gate adds to origo replay", ["", "added"], [
        [library, f"{statistics.median(ways['origo gate']) - statistics.median(ways['origo replay']):.2f}"]
        for library, ways in seconds.items()])


def run_history(session: Session) -> None:
    """Gates a scripted history again and again; fails unless every verdict is right"""
    history = History(session.origo.parent, session.new_folder())
    runs = []
    for seed in range(1, session.repeats + 1):
        say(f"history, {seed} of {session.repeats}")
        runs.append(history.wrong_steps(session.new_folder(), seed))
    print_table("Right verdicts", ["Step", "Runs"], [
        [step.name, f"{sum(step.name not in wrong for wrong in runs)} of {len(runs)}"] for step in STEPS])
    if outputs := [output for wrong in runs for output in wrong.values()]:
        raise BenchError(f"a verdict was wrong:\n{outputs[0]}")
