"""Measures Origo beside the stock tools, interleaved, and prints Markdown tables."""

import argparse
import os
import sys
import tempfile
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TypeVar

from bench.benchmarks import BENCHMARKS, DEFAULT
from bench.builder import Builder, say
from bench.libraries import HELD_OUT, LIBRARIES, TUNED
from bench.process import BenchError
from bench.session import Session
from bench.variants import VARIANTS

Choice = TypeVar("Choice")


def _some_of(choices: Mapping[str, Choice]) -> Callable[[str], Sequence[Choice]]:
    def parse(text: str) -> Sequence[Choice]:
        try:
            return [choices[name.strip()] for name in dict.fromkeys(text.split(","))]
        except KeyError as name:
            raise argparse.ArgumentTypeError(f"{name} is not one of {', '.join(choices)}") from None
    return parse


def _at_least(least: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not text.isdecimal() or int(text) < least:
            raise argparse.ArgumentTypeError(f"give a whole number, {least} or more")
        return int(text)
    return parse


def _parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("name", nargs="?", choices=["list", *BENCHMARKS], metavar="NAME",
                        help=f"a benchmark, or `list` to name them all (default: {' and '.join(DEFAULT)})")
    parser.add_argument("--prefix", type=Path, metavar="DIR",
                        help="measure the Origo installed here (default: install this checkout)")
    parser.add_argument("--libraries", type=_some_of(LIBRARIES), default=TUNED, metavar="A,B",
                        help=f"of {', '.join(LIBRARIES)} (default: all but the last {len(HELD_OUT)})")
    parser.add_argument("--variants", type=_some_of(VARIANTS), default=list(VARIANTS.values()), metavar="A,B",
                        help=f"of {', '.join(VARIANTS)} (default: all that the benchmark compares)")
    parser.add_argument("--seconds", type=_at_least(2), metavar="N", help="the length of one measurement")
    parser.add_argument("--repeats", type=_at_least(1), metavar="N", help="how often each is made")
    return parser.parse_args()


def main() -> None:
    arguments = _parse_arguments()
    if arguments.name == "list":
        for name, benchmark in BENCHMARKS.items():
            print(f"{name:12}{benchmark.run.__doc__}")
        return
    builder = Builder(Path(os.environ["ORIGO_CACHE"]).resolve(), arguments.prefix and arguments.prefix.resolve())
    for name in [arguments.name] if arguments.name else DEFAULT:
        benchmark = BENCHMARKS[name]
        with tempfile.TemporaryDirectory(prefix="origo-bench-") as scratch:
            benchmark.run(Session(builder, arguments.libraries, arguments.variants,
                                  arguments.seconds or benchmark.seconds, arguments.repeats or benchmark.repeats,
                                  Path(scratch)))


if __name__ == "__main__":
    try:
        main()
    except BenchError as error:
        say(str(error))
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)
