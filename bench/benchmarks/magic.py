"""Puzzles that a fuzzer solves by watching comparisons."""

import math

from bench.campaign import fuzz_command
from bench.libraries import Program
from bench.process import measure
from bench.session import Session, Trial
from bench.tables import print_comparison
from bench.variants import ORIGO, STOCK

_PUZZLES = [Program(name, f"puzzles/{name}.c") for name in ("magic4", "magic8", "switch", "table", "strings")]


def run(session: Session) -> None:
    """Processor time to solve magic values, switches, table look-ups and string compares"""
    def seconds_to_solve(trial: Trial) -> float:
        solved = session.new_folder() / "solved"
        usage = measure(fuzz_command(session, trial, session.new_folder()), trial.folder,
                        {"PUZZLE_SOLVED": str(solved)}, until=solved)
        return usage.processor_seconds if solved.exists() else math.inf

    samples = session.interleave(_PUZZLES, session.variants(STOCK, ORIGO), seconds_to_solve)
    print_comparison(f"Processor seconds to solve, start included, within {session.seconds} s", samples, float)
