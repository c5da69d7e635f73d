"""What the tests of the gate share."""

import pathlib
from typing import Any, Optional

from tests import harness

TESTDATA = harness.ROOT / "ci/gate/testdata"


def bugs(*flags: str) -> pathlib.Path:
    return harness.fuzzer(TESTDATA / "bugs.c", *flags)


def statuses(outcome: harness.Outcome) -> list[tuple[str, str]]:
    """The function of each finding's use, with its status."""
    return sorted((finding["use"][0], finding["status"]) for finding in outcome.findings)


def files_in(folder: pathlib.Path) -> dict[pathlib.Path, bytes]:
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


class GateCase(harness.TestCase):
    def setUp(self) -> None:
        super().setUp()
        self.baseline = self.folder / "baseline é"
        self.baseline.mkdir()

    def gate(self, target: pathlib.Path, *arguments: Any, expect: int, **options: Any) -> harness.Outcome:
        return self.origo("gate", target, "--baseline", self.baseline, *arguments, expect=expect, **options)

    def accept(self, target: pathlib.Path, *contents: bytes, env: Optional[dict[str, str]] = None) -> harness.Outcome:
        return self.gate(target, self.inputs(*contents), "--update", expect=0, env=env)

    def paste(self, command: str, expect: int) -> str:
        """Runs a command that the gate printed."""
        result = harness.run("sh", "-c", command, cwd=self.folder)
        self.assertEqual(result.returncode, expect, command + result.stdout + result.stderr)
        return result.stdout
