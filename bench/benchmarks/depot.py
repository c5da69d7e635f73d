"""Runs the programs of bench/depot, which measure the codecs and the edge hash."""

import subprocess
from pathlib import Path

from bench.session import Session

_DEV = Path(__file__).parents[2] / "dev"


def run(session: Session) -> None:
    """Packing and hashing, on stacks and edges recorded from stock MSan"""
    folder = session.new_folder()
    for program, argument in [("record", f"-max_total_time={session.seconds}"), ("packing", "stacks.bin"),
                              ("edge_hash", "edges.bin")]:
        subprocess.run([_DEV, "bazel", "build", f"//bench/depot:{program}"], check=True)
        subprocess.run([_DEV.parent / "bazel-bin/bench/depot" / program, argument], cwd=folder, check=True,
                       stderr=subprocess.DEVNULL if program == "record" else None)
