"""Ordinary programs, run by themselves."""

from bench.libraries import Program
from bench.process import measure
from bench.session import Session
from bench.tables import print_comparison
from bench.variants import MSAN_VARIANTS

_PROGRAMS = [Program("trees", "programs/trees.c", is_fuzzer=False),
             Program("word_index", "programs/word_index.cc", is_fuzzer=False)]


def run(session: Session) -> None:
    """The speed of allocation-heavy programs under MSan"""
    samples = session.interleave(
        _PROGRAMS, session.variants(*MSAN_VARIANTS),
        lambda trial: measure([session.builder.binary(trial.program, trial.variant)], trial.folder))
    print_comparison("Programs: runs per processor second", samples, lambda usage: 1 / usage.processor_seconds)
