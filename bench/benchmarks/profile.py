"""The heap profiler beside clang's and Valgrind's, and the steadiness of the cost gate."""

import dataclasses
import json
import subprocess
from pathlib import Path

from bench.libraries import Program
from bench.process import Command, failure, measure
from bench.session import Session, Trial
from bench.tables import print_comparison, print_table
from bench.variants import Variant

_ORIGO = Variant("origo-heap", ("-fmemory-profile",), is_origo=True)
_WITH_STACK = Variant("origo-heap-and-stack", ("-fmemory-profile-stack",), is_origo=True)
_CLANG = Variant("clang-heap", ("-fmemory-profile",))
# This Valgrind cannot read DWARF 5.
_DHAT = Variant("dhat", ("-gdwarf-4", "-gline-tables-only", "-lm"))
_PLAIN = Variant("not-profiled", ("-lm",))
# DHAT takes about this many times as long as Origo.
_DHAT_FACTOR = 20


def _seconds(session: Session, trial: Trial, corpus: Path, rounds: int) -> float:
    """What the rounds add to a run that only starts and reads the corpus."""
    command: Command = [session.builder.binary(trial.program, trial.variant)]
    if trial.variant == _DHAT:
        command = ["valgrind", "--tool=dhat", *command]
    idle, busy = (measure([*command, str(count), *sorted(corpus.iterdir())], trial.folder).processor_seconds
                  for count in (0, rounds))
    return busy - idle


def _rounds(session: Session, program: Program, corpus: Path) -> int:
    trial = Trial(program, _ORIGO, 0, session.new_folder())
    rounds = 1
    while _seconds(session, trial, corpus, rounds) < session.seconds / _DHAT_FACTOR / 2:
        rounds *= 2
    return rounds


def run(session: Session) -> None:
    """The time of heap profiles from Origo, clang and DHAT, replaying corpora through a plain main"""
    programs = [dataclasses.replace(library, is_fuzzer=False, driver="programs/replay.c")
                for library in session.libraries]
    corpora = {library.name: session.builder.corpus(library) for library in session.libraries}
    rounds = {program.name: _rounds(session, program, corpora[program.name]) for program in programs}
    samples = session.interleave(
        programs, [_ORIGO, _WITH_STACK, _CLANG, _DHAT, _PLAIN],
        lambda trial: _seconds(session, trial, corpora[trial.program.name], rounds[trial.program.name]))
    print_comparison("Heap profiles: processor seconds", samples, float)


def run_cost(session: Session) -> None:
    """How often the cost gate fails on code that has not changed"""
    rows = []
    for library in session.libraries:
        folder = session.new_folder()
        target = session.builder.binary(library, dataclasses.replace(_ORIGO, name="origo-heap-fuzzer"))
        gate: Command = [session.origo, "gate", target, session.builder.corpus(library), "--baseline=baseline",
                         "--json=summary.json"]
        measure([*gate, "--update"], folder)
        failed = differing = inputs = 0
        for repeat in range(session.repeats):
            result = subprocess.run([*gate, f"--jobs={repeat % 2 + 1}"], cwd=folder, capture_output=True, text=True)
            if result.returncode not in (0, 1):
                raise failure(gate, result.stderr)
            cost = json.loads((folder / "summary.json").read_text())["cost"]
            failed += result.returncode
            differing += bool(cost["differences"])
            inputs = cost["inputs"]
        rows.append([library.name, *map(str, (inputs, session.repeats, failed, differing))])
    print_table("The cost gate on unchanged code", ["", "inputs", "runs", "failed", "with any difference"], rows)
