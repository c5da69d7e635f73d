"""What a second worker adds."""

import dataclasses

from bench.campaign import fuzz
from bench.session import Session, Trial
from bench.tables import print_comparison
from bench.variants import ORIGO

_JOBS = {"one worker": 1, "two workers": 2}


def run(session: Session) -> None:
    """Executions per second of wall time, two workers against one"""
    def speed(trial: Trial) -> float:
        campaign = fuzz(session, dataclasses.replace(trial, variant=ORIGO), session.builder.corpus(trial.program),
                        jobs=_JOBS[trial.variant.name])
        return campaign.executions / campaign.usage.wall_seconds

    columns = [dataclasses.replace(ORIGO, name=name) for name in _JOBS]
    print_comparison("Executions per second of wall time", session.interleave(session.libraries, columns, speed), float)
