"""Runs gates as a Bazel test: within its timeout, by shards, with its output files."""

import os
import pathlib
from typing import Optional

from . import process, reports
from .process import Error, Words
from .target import Build

_DEFAULT_SHARE = 0.2  # Of the test's timeout, for fuzzing.
_LARGEST_SHARE = 0.8  # The rest is for replays and the verdict.


def fuzzing_time(wanted: Optional[float], fuzzes: bool) -> float:
    timeout = float(os.environ.get("TEST_TIMEOUT", 300))
    if wanted is None:
        return _DEFAULT_SHARE * timeout if fuzzes else 0
    if wanted > _LARGEST_SHARE * timeout:
        raise Error(f"fuzzing for {wanted:g} s does not fit the test's timeout of {timeout:g} s. "
                    f"Add --test_timeout={wanted / _LARGEST_SHARE + 1:.0f}")
    return wanted


def share_of(corpus: pathlib.Path, shard: int, shards: int, folder: pathlib.Path) -> pathlib.Path:
    """A folder with this shard's part of the corpus; never empty."""
    if shards == 1:
        return corpus
    files = sorted(path for path in corpus.rglob("*") if path.is_file())
    for file in files[shard::shards] or files[:1]:
        link = folder / file.relative_to(corpus)
        link.parent.mkdir(parents=True, exist_ok=True)
        link.symlink_to(file)
    return folder


def as_kept(outputs: pathlib.Path) -> pathlib.Path:
    """Where a user finds the outputs once the sandbox is gone, from the root of the workspace."""
    _, marker, rest = str(outputs).rpartition("/bazel-out/")
    return pathlib.Path("bazel-out", rest) if marker else outputs


def run(builds: list[Build], wanted_time: Optional[float], arguments: Words, scratch: pathlib.Path) -> int:
    manifest = builds[0].manifest
    shard, shards = int(os.environ.get("TEST_SHARD_INDEX", 0)), int(os.environ.get("TEST_TOTAL_SHARDS", 1))
    if "TEST_SHARD_STATUS_FILE" in os.environ:
        pathlib.Path(os.environ["TEST_SHARD_STATUS_FILE"]).touch()
    outputs = pathlib.Path(os.environ.get("TEST_UNDECLARED_OUTPUTS_DIR", scratch)).absolute()
    outputs.mkdir(parents=True, exist_ok=True)
    time = fuzzing_time(wanted_time, manifest["mode"] == "gate")

    # Shards that fuzz each start from the whole corpus, with seeds of their own.
    corpus = builds[0].corpus if time else share_of(builds[0].corpus, shard, shards, scratch / "corpus")
    defaults = {"--jobs": manifest["cores"], "--state": outputs / "state",
                "--printed-state": as_kept(outputs) / "state"}
    if time:
        defaults["--time"] = f"{time / len(builds):f}"
    if "TEST_RANDOM_SEED" in os.environ:
        defaults["--seed"] = int(os.environ["TEST_RANDOM_SEED"]) * shards + shard
    given = {str(word).partition("=")[0] for word in arguments}
    options = [f"{name}={value}" for name, value in defaults.items() if name not in given]

    code = max(build.gate([corpus, *options, *arguments], outputs, scratch) for build in builds)
    if "XML_OUTPUT_FILE" in os.environ:
        names = [build.name for build in builds]
        pathlib.Path(os.environ["XML_OUTPUT_FILE"]).write_bytes(reports.joined_junit(outputs, names))
    if code == process.FINDING:
        process.say(f"the reports and inputs are in {as_kept(outputs)}")
    return code
