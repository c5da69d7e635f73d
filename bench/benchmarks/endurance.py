"""Campaigns that are killed, and campaigns that last."""

import contextlib
import json
import mmap
import os
import random
import signal
import statistics
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from bench.libraries import Program
from bench.process import BenchError
from bench.session import Session
from bench.tables import print_table
from bench.variants import ORIGO

_HEARTBEAT = Program("heartbeat", "programs/heartbeat.c")
_MANY_STACKS = Program("endless_stacks", "programs/endless_stacks.c")
_KILLS = 1000
_PERIODS = 6


@contextlib.contextmanager
def _campaign(session: Session, program: Program, folder: Path, *options: str) -> Iterator[int]:
    """Gives the supervisor's process number. The campaign must end without a finding."""
    with subprocess.Popen([session.origo, "fuzz", session.builder.binary(program, ORIGO), "--json=summary.json",
                           *options], cwd=folder, stderr=subprocess.DEVNULL) as origo:
        try:
            yield origo.pid
        finally:
            origo.send_signal(signal.SIGINT)
    if origo.returncode != 0:
        raise BenchError(f"the campaign on {program.name} exited with {origo.returncode}")


def _summary(folder: Path) -> Any:
    return json.loads((folder / "summary.json").read_text())


def _children(pid: int) -> list[int]:
    with contextlib.suppress(OSError):
        return [int(word) for word in Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]
    return []


def _workers(origo: int) -> list[int]:
    return [worker for server in _children(origo) for worker in _children(server)]


def _memory_mb(origo: int) -> float:
    """Of all processes together, with shared pages counted once."""
    kilobytes = 0
    for pid in [origo, *_children(origo), *_workers(origo)]:
        with contextlib.suppress(OSError, IndexError):
            kilobytes += int(Path(f"/proc/{pid}/smaps_rollup").read_text().split("\nPss:")[1].split()[0])
    return kilobytes / 1024


def run_replace(session: Session) -> None:
    """The time from killing a worker to its replacement's first execution"""
    folder = session.new_folder()
    (folder / "heartbeat").write_bytes(bytes(4))
    delays: list[float] = []
    with open(folder / "heartbeat", "r+b") as file, _campaign(session, _HEARTBEAT, folder, "--jobs=1") as origo:
        heartbeat = memoryview(mmap.mmap(file.fileno(), 4)).cast("i")
        time.sleep(1)
        while len(delays) < 50:
            time.sleep(0.1)
            victim = heartbeat[0]
            if victim not in _workers(origo):
                continue
            start = time.monotonic()
            os.kill(victim, signal.SIGKILL)
            while heartbeat[0] in (victim, *_children(origo)):
                pass
            delays.append(1000 * (time.monotonic() - start))
    print_table("Replacing a killed worker, in ms", ["kills", "median", "longest"],
                [[str(len(delays)), f"{statistics.median(delays):.1f}", f"{max(delays):.1f}"]])


def run_kills(session: Session) -> None:
    """1,000 random kills of workers that keep storing new stacks"""
    folder = session.new_folder()
    chance = random.Random(1)
    killed: set[int] = set()
    with _campaign(session, _MANY_STACKS, folder, "--jobs=2", "--depot-limit-mb=32") as origo:
        while len(killed) < _KILLS:
            time.sleep(chance.uniform(0, 0.02))
            if workers := _workers(origo):
                with contextlib.suppress(ProcessLookupError):
                    os.kill(victim := chance.choice(workers), signal.SIGKILL)
                    killed.add(victim)
    summary = _summary(folder)
    print_table("A campaign through random kills", ["kills", "executions", "stacks", "findings"],
                [[f"{number:,}" for number in (len(killed), summary["executions"], summary["depot"]["stacks"],
                                               len(summary["findings"]))]])


def run_soak(session: Session) -> None:
    """Memory over 30 minutes on a recursion that keeps making new stacks"""
    folder = session.new_folder()
    peaks = []
    with _campaign(session, _MANY_STACKS, folder, "--jobs=1", "--rss-limit-mb=150", "--depot-limit-mb=32") as origo:
        for _ in range(_PERIODS):
            end = time.monotonic() + session.seconds / _PERIODS
            peaks.append(0.0)
            while time.monotonic() < end:
                peaks[-1] = max(peaks[-1], _memory_mb(origo))
                time.sleep(1)
    summary = _summary(folder)
    print_table("Peak memory of all processes in each sixth of the campaign, in MiB",
                [*(str(period + 1) for period in range(_PERIODS)), "executions", "segments", "findings"],
                [[f"{number:,.0f}" for number in (*peaks, summary["executions"], summary["depot"]["segments"],
                                                  len(summary["findings"]))]])
