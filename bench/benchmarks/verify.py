"""Verify mode, which unwinds on every cache hit and counts the answers that differ."""

from bench.campaign import fuzz
from bench.process import BenchError
from bench.session import Session
from bench.tables import print_table
from bench.variants import ORIGO, ORIGO_ASAN


def run(session: Session) -> None:
    """Counts disagreements between the caches and unwinding; fails unless there is none"""
    samples = session.interleave(
        session.libraries, session.variants(ORIGO, ORIGO_ASAN),
        lambda trial: fuzz(session, trial, session.builder.corpus(trial.program), environment={"ORIGO_VERIFY": "1"}))
    keys = ["l1_hits", "l2_hits", "disagreements"]
    totals = {f"{library}, {variant}": [sum(campaign.summary["cache"][key] for campaign in cell) for key in keys]
              for library, cells in samples.items() for variant, cell in cells.items()}
    print_table("Verify mode", ["", *keys], [[name, *(f"{n:,}" for n in counts)] for name, counts in totals.items()])
    if any(disagreements for *_, disagreements in totals.values()):
        raise BenchError("a cache gave another answer than unwinding")
