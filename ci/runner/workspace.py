"""What Bazel and git know about the user's workspace."""

import collections
import os
import pathlib
import re
import tempfile
from typing import Iterable

from .process import output_of
from .target import Build, builds_of, read_json

_BUILD_FILES = ["BUILD.bazel", "BUILD"]
# A change to one of these can alter any target.
_GLOBAL_FILE = re.compile(r"(.*\.(bzl|bazelrc|BUILD|patch)|WORKSPACE.*|.*MODULE\.bazel.*|\.bazelversion)")
_LOCATION = re.compile(r"(.*?):\d+:\d+: (?:source file|generated file|package group|\S+ rule) (.*)")


def _set(labels: Iterable[str]) -> str:
    return "set(" + " ".join(f"'{label}'" if '"' in label else f'"{label}"' for label in labels) + ")"


class Workspace:
    def __init__(self, root: pathlib.Path, bazel: list[str], build_flags: list[str]):
        self._root = root
        self._bazel = bazel
        self._build_flags = build_flags

    def launchers(self, patterns: list[str]) -> list[str]:
        """The NAME_run target of each fuzz test that `patterns` names."""
        tests = f'attr(mode, "^replay$", kind("^origo_gate_test ", {_set(patterns)}))'
        runs = set(self._query(f'attr(mode, "^run$", kind("^origo_launcher ", siblings({tests})))'))
        return sorted(runs & {test + "_run" for test in self._query(tests)})

    def affected(self, launchers: list[str], revision: str) -> list[str]:
        """Those that depend on a file that differs from where this branch left `revision`."""
        changed = self._changed(revision)
        if not launchers or any(_GLOBAL_FILE.fullmatch(path.name) for path in changed):
            return launchers
        # A rule's location is its BUILD file.
        labels_in = collections.defaultdict(list)
        for line in self._query(f"deps({_set(launchers)})", "--output=location"):
            if match := _LOCATION.fullmatch(line):
                labels_in[os.path.realpath(match[1])].append(match[2])
        labels = {label for path in changed for label in labels_in[os.path.realpath(self._witness(path))]}
        if not labels:
            return []
        return sorted(set(launchers) & set(self._query(f"rdeps({_set(launchers)}, {_set(labels)})")))

    def build(self, launchers: list[str]) -> list[Build]:
        if not launchers:
            return []
        self._run("build", *self._build_flags, *launchers)
        execution_root, = self._run("info", "execution_root")
        builds = []
        for file in sorted(set(self._run("cquery", *self._build_flags, "--output=files", _set(launchers)))):
            manifest = read_json(pathlib.Path(execution_root, file + ".json"))
            builds += builds_of(pathlib.Path(execution_root, file + ".runfiles", manifest["workspace"]), manifest)
        return builds

    def _changed(self, revision: str) -> list[pathlib.Path]:
        names = output_of(["git", "diff", "--name-only", "-z", "--no-renames", "--relative", "--merge-base",
                           "--end-of-options", revision, "--"], self._root)
        names += output_of(["git", "ls-files", "-z", "--others", "--exclude-standard"], self._root)
        return [self._root / name for name in names.split("\0") if name]

    def _witness(self, path: pathlib.Path) -> pathlib.Path:
        """A deleted file is in no graph, but a glob of its package may have held it."""
        build_files = (folder / name for folder in path.parents for name in _BUILD_FILES)
        return path if path.exists() else next(filter(pathlib.Path.is_file, build_files), path)

    def _query(self, expression: str, *options: str) -> list[str]:
        with tempfile.NamedTemporaryFile("w", encoding="utf-8", errors="surrogateescape") as file:
            file.write(expression)
            file.flush()
            return self._run("query", "--noimplicit_deps", f"--query_file={file.name}", *options)

    def _run(self, *arguments: str) -> list[str]:
        return output_of([*self._bazel, *arguments], self._root).splitlines()
