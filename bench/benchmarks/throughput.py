"""Fuzzing speed with one worker, from the same grown corpus."""

from collections.abc import Sequence

from bench.campaign import Campaign, fuzz
from bench.session import Session
from bench.tables import print_comparison
from bench.variants import ASAN_VARIANTS, MSAN_VARIANTS, Variant


def _hit_percentage(campaign: Campaign) -> float:
    cache = campaign.summary["cache"]
    hits: int = cache["l1_hits"] + cache["l2_hits"]
    misses: int = cache["misses"]
    return 100 * hits / max(hits + misses, 1)


def _compare(session: Session, variants: Sequence[Variant]) -> None:
    samples = session.interleave(session.libraries, variants,
                                 lambda trial: fuzz(session, trial, session.builder.corpus(trial.program)))
    print_comparison("Fuzzing: executions per processor second", samples,
                     lambda campaign: campaign.executions / campaign.usage.processor_seconds)
    print_comparison("Fuzzing: peak memory of the largest process, in MiB", samples,
                     lambda campaign: campaign.usage.peak_bytes / 2**20)
    for name in (variant.name for variant in variants if variant.is_origo):
        print_comparison("Fuzzing: cache hits, in percent",
                         {library: {name: cells[name]} for library, cells in samples.items()}, _hit_percentage)


def run(session: Session) -> None:
    """Executions per processor second under MSan, with memory and cache hits"""
    _compare(session, session.variants(*MSAN_VARIANTS))


def run_asan(session: Session) -> None:
    """The same as throughput, under ASan"""
    _compare(session, session.variants(*ASAN_VARIANTS))
