"""Runs the real compilers and the real `origo` command, each test in a folder of its own."""

import dataclasses
import json
import os
import pathlib
import subprocess
import tempfile
import time
import unittest
from typing import Any, Callable, Optional

ROOT = pathlib.Path(os.environ["TEST_SRCDIR"], os.environ["TEST_WORKSPACE"])
BIN = (ROOT / "tools/kit/bin/origo").resolve().parent
TESTDATA = ROOT / "tests/testdata"
SCRATCH = pathlib.Path(os.environ["TEST_TMPDIR"])
PATIENCE = 120  # Seconds; only a hang should ever come near it.

_built: dict[tuple[Any, ...], pathlib.Path] = {}


def run(*command: Any, env: Optional[dict[str, str]] = None, check: bool = False,
        **options: Any) -> subprocess.CompletedProcess[str]:
    result = subprocess.run([str(word) for word in command], env={**os.environ, **(env or {})}, text=True,
                            errors="replace", capture_output=True, timeout=PATIENCE, **options)
    if check and result.returncode != 0:
        raise AssertionError(f"{command} exited with {result.returncode}:\n{result.stdout}{result.stderr}")
    return result


def build(source: Any, *flags: Any, stock: bool = False, llvm: str = "19") -> pathlib.Path:
    """Compiles a file of testdata, or any other, once for each set of flags."""
    key = (source, flags, stock, llvm)
    if key not in _built:
        path = TESTDATA / source
        if stock:
            compiler: Any = ("clang++-" if path.suffix == ".cc" else "clang-") + llvm
        else:
            compiler = BIN / ("origo-c++" if path.suffix == ".cc" else "origo-cc")
        output = pathlib.Path(tempfile.mkdtemp(dir=SCRATCH), path.stem)
        run(compiler, path, *flags, "-o", output, env={"ORIGO_LLVM": llvm}, check=True)
        _built[key] = output
    return _built[key]


def fuzzer(source: Any, *flags: Any, llvm: str = "19") -> pathlib.Path:
    return build(source, "-O1", "-fsanitize=fuzzer", *flags, llvm=llvm)


@dataclasses.dataclass
class Outcome:
    code: int
    stdout: str
    stderr: str
    summary: dict[str, Any]

    @property
    def findings(self) -> list[dict[str, Any]]:
        findings: list[dict[str, Any]] = self.summary["findings"]
        return findings

    def uses(self) -> list[str]:
        """The innermost function of each finding, sorted."""
        return sorted(finding["use"][0] for finding in self.findings)


class TestCase(unittest.TestCase):
    maxDiff = None

    def setUp(self) -> None:
        self.folder = pathlib.Path(tempfile.mkdtemp(dir=SCRATCH))
        self.state = self.folder / ".origo"

    def inputs(self, *contents: bytes) -> pathlib.Path:
        """A new folder with one file for each of `contents`."""
        folder = pathlib.Path(tempfile.mkdtemp(dir=self.folder))
        for index, content in enumerate(contents):
            (folder / f"{index:06}").write_bytes(content)
        return folder

    def origo(self, command: str, *arguments: Any, expect: Optional[int] = None, **options: Any) -> Outcome:
        """Runs a command in the test's folder, and checks its exit code if one is expected."""
        summary = self.folder / "summary.json"
        summary.unlink(missing_ok=True)
        result = run(BIN / "origo", command, "--json", summary, *arguments, cwd=self.folder, **options)
        if expect is not None:
            self.assertEqual(result.returncode, expect, result.stdout + result.stderr)
        return Outcome(result.returncode, result.stdout, result.stderr,
                       json.loads(summary.read_text()) if summary.exists() else {})

    def start(self, command: str, *arguments: Any, env: Optional[dict[str, str]] = None) -> subprocess.Popen[bytes]:
        """Starts a command in the background. It writes log.txt and summary.json."""
        with open(self.folder / "log.txt", "ab") as log:
            process = subprocess.Popen([BIN / "origo", command, "--json", "summary.json", *map(str, arguments)],
                                       cwd=self.folder, env={**os.environ, **(env or {})}, stdout=log, stderr=log)
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        return process

    def wait_until(self, condition: Callable[[], Any]) -> Any:
        deadline = time.monotonic() + PATIENCE
        while not (value := condition()):
            self.assertLess(time.monotonic(), deadline, "the condition never held")
            time.sleep(0.005)
        return value
