"""Starts programs, and turns failures into exit codes."""

import pathlib
import signal
import subprocess
import sys
from typing import Any, Callable, NoReturn, Sequence

CLEAN, FINDING, FAILED = 0, 1, 2

Words = Sequence[str | pathlib.Path]


class Error(Exception):
    """The job cannot be done. The message says what to do next."""


def say(message: str) -> None:
    print(f"origo: {message}", file=sys.stderr, flush=True)


def run(command: Words, **options: Any) -> int:
    """Returns the exit code. After a signal, lets the program finish its files, then raises Error."""
    signals = []

    def note(number: int, _: Any) -> None:
        signals.append(number)
        if number != signal.SIGINT:  # The terminal sends that to both.
            process.send_signal(number)

    with subprocess.Popen(command, **options) as process:
        handlers = {number: signal.signal(number, note) for number in (signal.SIGINT, signal.SIGTERM)}
    for number, handler in handlers.items():
        signal.signal(number, handler)
    if signals:
        raise Error("interrupted")
    return process.returncode if process.returncode in (CLEAN, FINDING) else FAILED


def output_of(command: Words, folder: pathlib.Path) -> str:
    result = subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, text=True, errors="surrogateescape")
    if result.returncode != 0:
        raise Error(f"`{' '.join(map(str, command))[:200]}` failed in {folder}; its message is above")
    return result.stdout


def exit_with(main: Callable[[], int]) -> NoReturn:
    try:
        sys.exit(main())
    except (Error, OSError) as error:
        say(f"error: {error}")
    except KeyboardInterrupt:
        say("error: interrupted")
    sys.exit(FAILED)
