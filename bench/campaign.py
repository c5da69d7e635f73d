"""Fuzzes in the same way with libFuzzer alone and with Origo."""

import json
import re
import time
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from bench.process import Command, Usage, measure
from bench.seeds import MAX_INPUT_BYTES
from bench.session import Session, Trial


@dataclass(frozen=True)
class Campaign:
    usage: Usage
    summary: Mapping[str, Any]  # Origo's JSON summary; for libFuzzer, only "executions".
    started: float  # On the clock of file times.
    new_inputs: Path

    @property
    def executions(self) -> int:
        return int(self.summary["executions"])


def fuzz_command(session: Session, trial: Trial, corpus: Path, jobs: int = 1) -> Command:
    """To be run in the trial's folder."""
    binary = session.builder.binary(trial.program, trial.variant)
    if trial.variant.is_origo:
        return [session.origo, "fuzz", binary, corpus, f"--jobs={jobs}", f"--time={session.seconds}",
                f"--seed={trial.seed}", f"--max-len={MAX_INPUT_BYTES}", "--state=state", "--json=summary.json"]
    # libFuzzer stops one second after its time. Printing functions would charge it for a symbolizer.
    return [binary, ".", corpus, f"-max_total_time={session.seconds - 1}", f"-seed={trial.seed}",
            f"-max_len={MAX_INPUT_BYTES}", "-print_final_stats=1", "-print_funcs=0"]


def fuzz(session: Session, trial: Trial, corpus: Path, jobs: int = 1,
         environment: Mapping[str, str] | None = None) -> Campaign:
    command = fuzz_command(session, trial, corpus, jobs)
    started = time.time()
    usage = measure(command, trial.folder, environment)
    if trial.variant.is_origo:
        summary = json.loads((trial.folder / "summary.json").read_text())
        return Campaign(usage, summary, started, trial.folder / "state" / trial.program.name / "corpus")
    executions = re.findall(r"stat::number_of_executed_units: *(\d+)", usage.output)[-1]
    return Campaign(usage, {"executions": executions}, started, trial.folder)
