"""The targets of a cc_fuzz_test: launcher.py RUNFILES_OF_WORKSPACE MANIFEST [ARGUMENT...]."""

import argparse
import os
import pathlib
import shutil
import sys
import tempfile
import zipfile

from . import process, testing
from .options import seconds, user_path, workspace
from .process import Error, Words
from .target import Build, builds_of, read_json

# Listed so that their values are not taken for inputs.
_PATH_OPTIONS = ["--json", "--dict"]
_VALUE_OPTIONS = ["--jobs", "--runs", "--seed", "--max-len", "--timeout", "--rss-limit-mb", "--depot-limit-mb",
                  "--allocator", "--tolerance"]


def parse(label: str, sanitizers: list[str], words: list[str]) -> tuple[argparse.Namespace, Words]:
    """Returns the launcher's own options, and the words for `origo`."""
    parser = argparse.ArgumentParser(
        prog=f"bazel run {label}_run --", allow_abbrev=False,
        epilog="--NAME=VALUE goes to origo, and -NAME=VALUE to libFuzzer.")
    parser.add_argument("inputs", nargs="*", type=user_path, metavar="INPUT", help="files, folders or zip archives")
    parser.add_argument("--sanitizer", choices=sanitizers, help="use only this build")
    parser.add_argument("--regression", action="store_true", help="only replay the inputs, or else the corpus")
    parser.add_argument("--time", "--timeout_secs", type=seconds, help="how long to fuzz: 90, 90s, 10m or 2h")
    parser.add_argument("--state", "--fuzzing_output_root", type=user_path, default=workspace() / ".origo",
                        help="the state folder (.origo in the workspace)")
    parser.add_argument("--clean", action="store_true", help="first delete this target's part of the state")
    for option in _PATH_OPTIONS + _VALUE_OPTIONS:
        parser.add_argument(option, dest=option, action="append", default=[], metavar="VALUE", help="as for origo",
                            type=user_path if option in _PATH_OPTIONS else str)
    flags = [word for word in words if word.startswith("-") and not word.startswith("--") and "=" in word]
    arguments, others = parser.parse_known_intermixed_args([word for word in words if word not in [*flags, "--"]])
    others += [f"{option}={value}" for option in _PATH_OPTIONS + _VALUE_OPTIONS for value in vars(arguments)[option]]
    return arguments, others + (["--", *flags] if flags else [])


def found(path: pathlib.Path, scratch: pathlib.Path) -> pathlib.Path:
    """A test names its inputs under test.outputs, which Bazel may since have packed into outputs.zip."""
    for folder in path.parents:
        if not path.exists() and folder.name == "test.outputs" and (folder / "outputs.zip").exists():
            with zipfile.ZipFile(folder / "outputs.zip") as archive:
                member = str(path.relative_to(folder))
                if member in archive.namelist():
                    return pathlib.Path(archive.extract(member, scratch))
    if not path.exists():
        raise Error(f"{path} does not exist. Give an input, a folder or a zip archive")
    return path


def run(builds: list[Build], arguments: argparse.Namespace, inputs: Words, others: Words) -> int:
    first = builds[0]
    if arguments.clean and (arguments.state / first.program.name).exists():
        shutil.rmtree(arguments.state / first.program.name)
    options = ["--state", arguments.state, *others]
    if arguments.regression:
        return max(build.run("replay", [build.program, *(inputs or [build.corpus]), *options]) for build in builds)
    time = [f"--time={arguments.time:f}"] if arguments.time else []
    # Ctrl-C is the ordinary end of a campaign, so origo has the last word.
    command = first.command("fuzz", [first.program, first.corpus, *inputs, *time, *options])
    os.chdir(first.root)
    os.execve(command[0], tuple(command), first.environment())


def main() -> int:
    root = pathlib.Path(sys.argv[1])
    manifest = read_json(root / sys.argv[2])
    arguments, others = parse(manifest["label"], [name for name, _ in manifest["programs"]], sys.argv[3:])
    builds = builds_of(root, manifest, arguments.sanitizer)
    with tempfile.TemporaryDirectory(dir=os.environ.get("TEST_TMPDIR")) as folder:
        scratch = pathlib.Path(folder)
        inputs = [found(path, scratch) for path in arguments.inputs]
        if manifest["mode"] == "run":
            return run(builds, arguments, inputs, others)
        if manifest["mode"] != "update":
            return testing.run(builds, arguments.time, [*inputs, *others], scratch)
        if "BUILD_WORKSPACE_DIRECTORY" not in os.environ:
            raise Error("only `bazel run` can write a baseline into the source tree")
        time = [f"--time={arguments.time:f}"] if arguments.time else []
        return max(build.update([build.corpus, *inputs, *time, "--state", scratch / "state", *others], workspace())
                   for build in builds)


if __name__ == "__main__":
    process.exit_with(main)
