"""How each command grows with the state folder."""

import dataclasses
import hashlib
import json
import time
from pathlib import Path

from bench.builder import say
from bench.libraries import Program
from bench.process import Usage, measure
from bench.session import Session
from bench.tables import print_table
from bench.variants import ORIGO
from tools.report.browser import Browser

_PROGRAM = Program("many_bugs", "programs/many_bugs.c")
_PROFILED = dataclasses.replace(ORIGO, name="origo-heap-profile", flags=("-fmemory-profile",))
_SIZES = [(100, 1), (10_000, 100), (100_000, 1_000)]  # Inputs and findings.


def _write_inputs(folder: Path, contents: list[bytes]) -> None:
    folder.mkdir(parents=True)
    for content in contents:
        (folder / hashlib.sha1(content).hexdigest()).write_bytes(content)


def _measure_commands(session: Session, inputs: int, findings: int) -> dict[str, Usage]:
    folder = session.new_folder()
    target = session.builder.binary(_PROGRAM, ORIGO)
    corpus = folder / ".origo" / target.name / "corpus"
    _write_inputs(corpus, [b"%0100d" % number for number in range(inputs)])
    _write_inputs(folder / "bugs", [b"!" + number.to_bytes(2) + b"padding" for number in range(findings)])
    usages = {}

    def origo(row: str, *words: str | Path, code: int = 0) -> None:
        say(f"{inputs:,} inputs: {row}")
        usages[row] = measure([session.origo, *words], folder, code=code)

    origo("replay, one input for each finding", "replay", target, "bugs", "--json", "found.json", code=1)
    one = json.loads((folder / "found.json").read_text())["findings"][0]["id"]
    origo("replay the corpus", "replay", target, corpus)
    origo("fuzz --runs 0", "fuzz", target, "--runs", "0", code=1)
    origo("gate the corpus", "gate", target, "--baseline", "baseline", "--update")
    _write_inputs(folder / "some", [b"%0100d" % number for number in range(inputs // 100)])
    origo("profile a hundredth of it", "profile", session.builder.binary(_PROGRAM, _PROFILED), "some")
    origo("findings", "findings")
    origo("findings ID", "findings", one)
    origo("minimize", "minimize", target, one)
    origo("report", "report", "--output", "report.html")
    usages["open the report"] = _open(folder / "report.html")
    origo("merge into an empty state", "merge", ".origo", "--state", "merged")
    origo("prune", "prune", target)
    origo("doctor", "doctor", target)
    return usages


def _open(page: Path) -> Usage:
    browser = Browser()
    try:
        (blank := page.with_name("blank.html")).write_text("<p>A browser's first page starts its renderer.")
        browser.open(blank)
        start = time.monotonic()
        browser.open(page)
        return Usage(wall_seconds=time.monotonic() - start)
    finally:
        browser.close()
        measure(["true"], page.parent)  # Its orphans would count for the next command.


def _cell(usage: Usage) -> str:
    return f"{usage.wall_seconds:.2f} s" + (f", {usage.peak_bytes / 2**20:.0f} MiB" if usage.peak_bytes else "")


def run(session: Session) -> None:
    """Time and memory of each command, on states of up to 100,000 inputs and 1,000 findings"""
    columns = [_measure_commands(session, *size) for size in _SIZES]
    print_table("Wall time, and peak memory of the largest process",
                ["inputs, findings", *(f"{inputs:,}, {findings:,}" for inputs, findings in _SIZES)],
                [[row, *(_cell(column[row]) for column in columns)] for row in columns[0]])
