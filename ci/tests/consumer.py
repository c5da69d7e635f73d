"""A copy of examples/bazel outside the checkout, which gets Origo by a local git URL."""

import os
import pathlib
import re
import shlex
import shutil
import subprocess
import tempfile
import unittest
from typing import Optional

from . import offline

ROOT = pathlib.Path(__file__).resolve().parents[2]
_AUTHOR = {f"GIT_{role}_{part}": "test" for role in ["AUTHOR", "COMMITTER"] for part in ["NAME", "EMAIL"]}


def blocks(document: str, language: str) -> list[str]:
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / "docs" / document).read_text(), re.M | re.S)


class Consumer:
    """Needs ORIGO_PREFIX, which it hands to Bazel unless `from_source`."""

    def __init__(self, case: type[unittest.TestCase], as_module: bool, from_source: bool):
        self.folder = pathlib.Path(tempfile.mkdtemp(prefix="origo-consumer-"))
        case.addClassCleanup(shutil.rmtree, self.folder)
        self.root = self.folder / "workspace"
        self.environment = {**os.environ, **_AUTHOR, "GIT_CONFIG_GLOBAL": str(self.folder / "gitconfig"),
                            "PATH": f"{self.folder / 'bin'}:{os.environ['PATH']}"}
        shutil.copytree(ROOT / "examples/bazel", self.root)
        (self.root / ("WORKSPACE" if as_module else "MODULE.bazel")).unlink()
        self._name_origo(self.root / ("MODULE.bazel" if as_module else "WORKSPACE"))
        self.run(shlex.join([str(ROOT / "ci/templates/setup.sh"), str(self.folder / "bin")]))

        options = offline.for_workspace()
        # Bazel ends when the class does, and its files go with it.
        case.addClassCleanup(self.run, "bazel clean --expunge", None)
        if as_module:
            install_base = self.run(shlex.join(["cd", str(ROOT)]) + " && ./dev bazel info install_base 2>/dev/null")
            options = offline.for_module(self.folder / "modules", pathlib.Path(install_base.strip()))
        options += ["--experimental_repository_disable_download", *(["--repo_env=ORIGO_PREFIX="] * from_source)]
        # For a developer's disk cache. Their filters must not hide the output of tests.
        lines = [["try-import", str(ROOT / "user.bazelrc")], ["common", "--ui_event_filters=+info", *options]]
        (self.root / ".bazelrc").write_text("".join(shlex.join(line) + "\n" for line in lines))
        self.run("git init -q -b main && git add -A && git commit -q -m start")

    def run(self, command: str, expect: Optional[int] = 0, **environment: str) -> str:
        """Runs shell commands as a user types them, and returns all that they print."""
        result = subprocess.run(["bash", "-ec", command], cwd=self.root, env={**self.environment, **environment},
                                stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace")
        if expect not in (None, result.returncode):
            raise AssertionError(f"`{command}` exited with {result.returncode}, not {expect}:\n{result.stdout}")
        return result.stdout

    def restore(self) -> None:
        self.run("git checkout -qf main && git clean -qfdx -e '/bazel-*'")

    def _name_origo(self, file: pathlib.Path) -> None:
        """Commits the checkout's files, as they are now, to a repository of their own."""
        url = self.folder / "origo.git"
        git = shlex.join(["git", f"--git-dir={url}", f"--work-tree={ROOT}", "-C", str(ROOT)])
        self.run(shlex.join(["git", "init", "-q", "--bare", str(url)]))
        commit = self.run(f"{git} add -A && {git} commit -q -m origo && {git} rev-parse HEAD").strip()
        self.environment.update(ORIGO_URL=url.as_uri(), ORIGO_COMMIT=commit)
        file.write_text(file.read_text().replace("ORIGO_URL", url.as_uri()).replace("ORIGO_COMMIT", commit))
