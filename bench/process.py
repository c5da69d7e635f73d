"""Runs a command and charges it the processor time of all its processes."""

import contextlib
import ctypes
import os
import shlex
import signal
import tempfile
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

Command = Sequence[str | Path]

_PR_SET_CHILD_SUBREAPER = 36
_POLL_SECONDS = 0.005


class BenchError(Exception):
    """A measurement cannot be made."""


@dataclass
class Usage:
    processor_seconds: float = 0
    wall_seconds: float = 0
    peak_bytes: int = 0  # Of the largest process.
    output: str = ""


def failure(command: Command, output: str) -> BenchError:
    return BenchError(f"this failed: {shlex.join(map(str, command[:60]))}\n{output[-12000:]}")


def _children() -> list[int]:
    return [int(pid) for path in Path("/proc/self/task").glob("*/children") for pid in path.read_text().split()]


def _reap(pid: int, usage: Usage, flags: int = 0) -> int | None:
    """Adds the process to `usage` and returns its status, if it has ended."""
    ended, status, resources = os.wait4(pid, flags)
    if not ended:
        return None
    usage.processor_seconds += resources.ru_utime + resources.ru_stime
    usage.peak_bytes = max(usage.peak_bytes, resources.ru_maxrss * 1024)
    return status


def _wait(pid: int, usage: Usage, until: Path | None) -> int:
    while not (until and until.exists()):
        status = _reap(pid, usage, os.WNOHANG if until else 0)
        if status is not None:
            return status
        time.sleep(_POLL_SECONDS)
    return 0


def measure(command: Command, folder: Path, environment: Mapping[str, str] | None = None,
            until: Path | None = None, code: int = 0) -> Usage:
    """Runs `command` in `folder` until it ends, which must be with `code`, or until the file `until` appears.

    This process adopts the orphans, so their time counts too, and ends them. It must have no other child meanwhile.
    """
    ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    usage = Usage()
    with tempfile.TemporaryFile("w+", errors="replace") as log, contextlib.chdir(folder):
        start = time.monotonic()
        pid = os.posix_spawnp(command[0], tuple(command), {**os.environ, **(environment or {})},
                              file_actions=[(os.POSIX_SPAWN_DUP2, log.fileno(), stream) for stream in (1, 2)])
        try:
            status = _wait(pid, usage, until)
            usage.wall_seconds = time.monotonic() - start
        finally:
            while children := _children():
                for child in children:
                    os.kill(child, signal.SIGKILL)
                    _reap(child, usage)
        log.seek(0)
        usage.output = log.read()
    if os.waitstatus_to_exitcode(status) != code:
        raise failure(command, usage.output)
    return usage
