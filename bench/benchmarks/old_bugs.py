"""Fuzzing on behind a bug that is known already."""

import json
import re
import subprocess
import time

from bench.libraries import Program
from bench.session import Session, Trial
from bench.tables import print_comparison, print_table
from bench.variants import ORIGO, STOCK

_PROGRAMS = [Program(name, "programs/old_bug.c", defines=defines)
             for name, defines in [("no-old-bug", ()), ("old-read", ("READ",)), ("old-crash", ("FATAL",))]]


def _fuzz(session: Session, trial: Trial) -> tuple[float, bool]:
    """Executions per second, and whether the deep bug was reported."""
    binary = str(session.builder.binary(trial.program, trial.variant))
    command = [binary, "-fork=2", "-ignore_crashes=1", f"-max_total_time={session.seconds}"]
    if trial.variant.is_origo:
        command = [str(session.origo), "fuzz", binary, "--jobs=2", f"--time={session.seconds}", "--json=summary.json"]
    start = time.monotonic()
    output = subprocess.run(command, cwd=trial.folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True,
                            errors="replace", check=False).stdout
    seconds = time.monotonic() - start
    if trial.variant.is_origo:
        return json.loads((trial.folder / "summary.json").read_text())["executions"] / seconds, "DeepBug" in output
    found = any(b"deep secret" in crash.read_bytes() for crash in trial.folder.glob("crash-*"))
    return int(re.findall(r"^#(\d+): cov", output, re.MULTILINE)[-1]) / seconds, found


def run(session: Session) -> None:
    """Executions behind a known read and a known crash, against -fork=2 -ignore_crashes=1"""
    samples = session.interleave(_PROGRAMS, [STOCK, ORIGO], lambda trial: _fuzz(session, trial))
    print_comparison("Two workers: executions per second of wall time", samples, lambda sample: sample[0])
    print_table("Runs that reached the deep bug", ["", STOCK.name, ORIGO.name],
                [[name, *(f"{sum(found for _, found in cell)} of {len(cell)}" for cell in cells.values())]
                 for name, cells in samples.items()])
