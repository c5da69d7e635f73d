"""A project's history, and the verdict that the gate must give at each step."""

import json
import subprocess
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

_SOURCE = Path(__file__).parent / "testdata/history.c"
_READ, _CRASH = "read_fields", "finish"


@dataclass(frozen=True)
class Build:
    flags: tuple[str, ...]
    lines_added: int = 0


@dataclass(frozen=True)
class Step:
    name: str
    build: Build
    code: int
    statuses: Mapping[str, str]  # By the function of the use.
    update: bool = False


_BUG = Build(("-O1", "-DFIRST"))
_OPTIMISED = Build(("-O2", "-DFIRST"), 9)
_BOTH = Build(("-O2", "-DFIRST", "-DBEHIND"), 9)
_FIXED = Build(("-O2", "-DBEHIND"), 4)

STEPS = (
    Step("clean", Build(("-O1",)), 0, {}),
    Step("bug added", _BUG, 1, {_READ: "new"}),
    Step("accepting it", _BUG, 0, {_READ: "new"}, update=True),
    Step("accepted", _BUG, 0, {_READ: "known"}),
    # The first read now has the line number that the second had.
    Step("lines moved", Build(_BUG.flags, 1), 0, {_READ: "known"}),
    Step("optimisation off", Build(("-O0", "-DFIRST"), 9), 0, {_READ: "known"}),
    Step("optimisation raised", _OPTIMISED, 0, {_READ: "known"}),
    Step("second bug in the same functions", Build(("-O1", "-DFIRST", "-DTWIN")), 1, {_READ: "new"}),
    Step("second bug behind the first", _BOTH, 1, {_READ: "known", _CRASH: "new"}),
    Step("accepting the second", _BOTH, 0, {_READ: "known", _CRASH: "new"}, update=True),
    Step("first fixed", _FIXED, 0, {_READ: "fixed", _CRASH: "known"}),
    Step("dropping the first", _FIXED, 0, {_READ: "fixed", _CRASH: "known"}, update=True),
    Step("first comes back", _BOTH, 1, {_READ: "new", _CRASH: "known"}),
)


class History:
    def __init__(self, programs: Path, folder: Path) -> None:
        """Makes each build in `folder`, with the Origo in the folder `programs`."""
        self._origo = programs / "origo"
        self._targets: dict[Build, Path] = {}
        source = folder / _SOURCE.name
        for index, build in enumerate(dict.fromkeys(step.build for step in STEPS)):
            source.write_text("\n" * build.lines_added + _SOURCE.read_text())
            target = self._targets[build] = folder / str(index) / "history"
            target.parent.mkdir()
            subprocess.run([programs / "origo-cc", "-fsanitize=fuzzer", *build.flags, source, "-o", target], check=True)

    def wrong_steps(self, folder: Path, seed: int) -> dict[str, str]:
        """Gates every step in the empty `folder`, with some fuzzing, and returns the output of each wrong verdict."""
        (folder / "baseline").mkdir()
        (folder / "corpus").mkdir()
        for tag in "abc":
            (folder / "corpus" / tag).write_text(tag)
        wrong = {}
        for step in STEPS:
            result = subprocess.run(
                [self._origo, "gate", self._targets[step.build], "corpus", "--baseline=baseline", "--json=summary.json",
                 "--runs=300", f"--seed={seed}", *(["--update"] if step.update else [])],
                cwd=folder, capture_output=True, text=True)
            findings = json.loads((folder / "summary.json").read_text()).get("findings", [])
            statuses = sorted((finding["use"][0], finding["status"]) for finding in findings)
            if result.returncode != step.code or statuses != sorted(step.statuses.items()):
                wrong[step.name] = result.stdout + result.stderr
        return wrong
