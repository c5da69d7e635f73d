"""Fuzzes or gates every cc_fuzz_test of a workspace. docs/continuous.md is the manual."""

import argparse
import json
import os
import pathlib
import shlex
import sys
import tempfile

from . import process, reports
from .campaign import Campaign
from .options import seconds, user_path, workspace
from .process import Error
from .target import Build
from .workspace import Workspace

_VERDICTS = {process.CLEAN: "passed", process.FINDING: "failed", process.FAILED: "error"}
_REPORTS = ["origo.sarif", "junit.xml", "summary.md", "summary.json"]


def parse(words: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="bazel run @origo//ci:continuous --", allow_abbrev=False)
    parser.add_argument("command", choices=["fuzz", "gate", "list"],
                        help="fuzz: share --time, prune, then judge; gate: judge; list: print the fuzz tests")
    parser.add_argument("patterns", nargs="*", default=["//..."], metavar="PATTERN", help="which tests (//...)")
    parser.add_argument("--since", metavar="REVISION", help="only those that the changes since then affect")
    parser.add_argument("--time", type=seconds, default=0, help="the budget for all of them: 90, 90s, 10m or 2h")
    parser.add_argument("--jobs", help="workers (the usable cores)")
    parser.add_argument("--state", type=user_path, default=workspace() / ".origo", help="the state folder (.origo)")
    parser.add_argument("--reports", type=user_path, help="the folder for " + ", ".join(_REPORTS))
    parser.add_argument("--bazel", type=shlex.split, default=os.environ.get("BAZEL", "bazel"),
                        help="the command that runs Bazel ($BAZEL, or bazel)")
    parser.add_argument("--bazel-flag", action="append", default=[], metavar="FLAG",
                        help="an option of `bazel build`, as --bazel-flag=--config=ci; may be repeated")
    arguments = parser.parse_intermixed_args(words)
    if arguments.command == "fuzz" and not arguments.time:
        parser.error("fuzz needs --time")
    return arguments


def judge(builds: list[Build], arguments: argparse.Namespace, scratch: pathlib.Path) -> int:
    jobs = ["--jobs", arguments.jobs] if arguments.jobs else []
    campaign = Campaign(builds, arguments.state, jobs, scratch)
    gate_options = [*jobs, "--state", arguments.state, "--printed-state", os.path.relpath(arguments.state, workspace())]
    if arguments.command == "fuzz":
        campaign.run(arguments.time)
    elif arguments.time and builds:
        gate_options.append(f"--time={arguments.time / len(builds):f}")

    rows, codes = [], [process.CLEAN]
    for build in builds:
        code = build.gate([build.corpus, *campaign.finding_inputs(build), *gate_options], scratch, scratch)
        codes.append(process.FAILED if build in campaign.failed else code)
        rows.append({"label": build.manifest["label"], "sanitizer": build.sanitizer, "verdict": _VERDICTS[codes[-1]],
                     **(campaign.row(build) if arguments.command == "fuzz" else {})})
    for build, row in zip(builds, rows):
        gain = f"  {row['seconds']} s, {row['edges_before']} to {row['edges']} edges" if row.get("edges") else ""
        print(f"{row['verdict']:6}  {build}{gain}")

    if arguments.reports:
        names = [build.name for build in builds]
        texts = [reports.joined_sarif(scratch, names), reports.joined_junit(scratch, names).decode(),
                 reports.joined_markdown(scratch, names), json.dumps({"targets": rows}, indent=2)]
        for name, text in zip(_REPORTS, texts):
            (arguments.reports / name).write_text(text, "utf-8")
    return max(codes)


def main() -> int:
    arguments = parse(sys.argv[1:])
    if arguments.reports:
        arguments.reports.mkdir(parents=True, exist_ok=True)
        for name in _REPORTS:  # An old verdict must not stand for a run that fails.
            (arguments.reports / name).unlink(missing_ok=True)
    bazel = Workspace(workspace(), arguments.bazel, arguments.bazel_flag)
    launchers = bazel.launchers(arguments.patterns)
    if not launchers:
        raise Error(f"there is no cc_fuzz_test in {' '.join(arguments.patterns)}. Load it from @origo//ci:defs.bzl")
    if arguments.since:
        count, launchers = len(launchers), bazel.affected(launchers, arguments.since)
        process.say(f"the changes since {arguments.since} affect {len(launchers)} of {count} fuzz tests")
    if arguments.command == "list":
        print("".join(label.removesuffix("_run") + "\n" for label in launchers), end="")
        return process.CLEAN
    with tempfile.TemporaryDirectory() as scratch:
        return judge(bazel.build(launchers), arguments, pathlib.Path(scratch))


if __name__ == "__main__":
    process.exit_with(main)
