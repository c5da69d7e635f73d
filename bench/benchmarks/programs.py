"""Ordinary programs, run by themselves."""

from bench.libraries import Program
from bench.process import measure
from bench.session import Session
from bench.tables import print_comparison
from bench.variants import MSAN_VARIANTS, ORIGO, STOCK, Variant

_PROGRAMS = [Program("trees", "programs/trees.c", is_fuzzer=False),
             Program("word_index", "programs/word_index.cc", is_fuzzer=False)]


def _compare(session: Session, programs: list[Program], variants: list[Variant]) -> None:
    samples = session.interleave(
        programs, variants,
        lambda trial: measure([session.builder.binary(trial.program, trial.variant)], trial.folder))
    print_comparison("Programs: runs per processor second", samples, lambda usage: 1 / usage.processor_seconds)


def run(session: Session) -> None:
    """The speed of allocation-heavy programs under MSan"""
    _compare(session, _PROGRAMS, session.variants(*MSAN_VARIANTS))


def run_chain(session: Session) -> None:
    """Chaining an origin at call depth 20"""
    _compare(session, [Program("chain", "programs/chain.c", is_fuzzer=False)], session.variants(STOCK, ORIGO))
