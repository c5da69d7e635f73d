"""One build of a cc_fuzz_test, and the `origo` commands on it."""

import dataclasses
import json
import os
import pathlib
import shlex
from typing import Any, Optional

from . import process, reports
from .process import Error, Words


@dataclasses.dataclass(frozen=True, eq=False)
class Build:
    root: pathlib.Path  # The workspace's folder in the runfiles.
    manifest: dict[str, Any]  # ci/private/launcher.bzl writes it.
    sanitizer: str  # `cost` for the heap-profiling build.
    program: pathlib.Path

    def __str__(self) -> str:
        return f"{self.manifest['label']} ({self.sanitizer})"

    @property
    def name(self) -> str:
        """Fit for a file, and unique in the workspace."""
        return f"{self.program.name}.{self.sanitizer}"

    @property
    def corpus(self) -> pathlib.Path:
        return self.root / str(self.manifest["corpus"])

    def environment(self) -> dict[str, str]:
        inherited = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
        return {**inherited, "RUNFILES_DIR": str(self.root.parent), **self.manifest["environment"]}

    def command(self, name: str, arguments: Words) -> Words:
        return [self.root / self.manifest["origo"], name, *arguments]

    def run(self, name: str, arguments: Words, **options: Any) -> int:
        return process.run(self.command(name, arguments), cwd=self.root, env=self.environment(), **options)

    def gate(self, arguments: Words, report_folder: pathlib.Path, scratch: pathlib.Path) -> int:
        """Judges against the baseline in the runfiles, and writes the verdict in every format."""
        process.say(f"gating {self}")
        if not self.manifest["baseline"] and self.sanitizer != "cost":
            baseline = scratch / "no baseline"
            baseline.mkdir(exist_ok=True)
        else:
            baseline = self.root / self.manifest["repository"] / self._baseline()
        if not baseline.is_dir():
            process.say(f"error: {self} has no baseline in {self._baseline()}. Run `{self._update_command()}`")
            return process.FAILED
        commands = ["--update-command", self._update_command(), "--replay-command", self._replay_command()]
        return self.run("gate", [self.program, "--baseline", baseline, "--source-root", self.root, *commands,
                                 *reports.options(report_folder, self.name), *arguments])

    def update(self, arguments: Words, workspace: pathlib.Path) -> int:
        if self.manifest["repository"] != ".":
            raise Error(f"{self} is in another repository. Update its baseline there")
        process.say(f"updating {self._baseline()}")
        return self.run("gate", [self.program, "--baseline", workspace / self._baseline(), "--update", *arguments])

    def _baseline(self) -> pathlib.Path:
        if not self.manifest["baseline"]:
            raise Error(f'{self.manifest["label"]} has no baseline. Add `baseline = "FOLDER"` to its cc_fuzz_test')
        return pathlib.Path(self.manifest["baseline"], self.sanitizer)

    def _bazel_run(self, suffix: str, *arguments: str) -> str:
        return shlex.join(["bazel", "run", self.manifest["label"] + suffix, "--", *arguments])

    def _update_command(self) -> str:
        return self._bazel_run("_cost_update" if self.sanitizer == "cost" else "_update")

    def _replay_command(self) -> str:
        if self.sanitizer == "cost":
            return self._bazel_run("_cost")
        return self._bazel_run("_run", "--sanitizer", self.sanitizer, "--regression")


def builds_of(root: pathlib.Path, manifest: dict[str, Any], sanitizer: Optional[str] = None) -> list[Build]:
    return [Build(root, manifest, name, root / program) for name, program in manifest["programs"]
            if sanitizer in (None, name)]


def read_json(path: pathlib.Path) -> dict[str, Any]:
    return dict(json.loads(path.read_bytes()))
