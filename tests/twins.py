"""Builds a program with Origo and with stock clang, and compares their reports."""

import pathlib
import re
from typing import Any

from tests import harness

LIBCXX = harness.BIN.parent / "lib/origo/libc++"
STOCK_FLAGS = ("-fsanitize=memory", "-fsanitize-memory-track-origins=2", "-gline-tables-only",
               "-fno-omit-frame-pointer", "-mno-omit-leaf-frame-pointer", "-fno-optimize-sibling-calls")


def build(source: Any, *flags: Any, stock: bool, llvm: str = "19") -> pathlib.Path:
    if stock:
        flags = STOCK_FLAGS + flags
    if stock and str(source).endswith(".cc"):
        flags += ("-nostdinc++", "-isystem", LIBCXX / "include", "-nostdlib++", LIBCXX / "lib/libc++.a")
    return harness.build(source, *flags, stock=stock, llvm=llvm)


def comparable(report: str) -> list[str]:
    """A report's lines, without what depends on where the program and its data lie."""
    report = re.sub(r" \(BuildId: \w+\)", "", report)
    report = re.sub(r"\(/\S*/([^/+]+)\+0x\w+\)", r"(\1)", report)
    # The fast unwinder may follow a frame pointer that libc used for something else.
    report = re.sub(r".*\((<unknown module>|\[stack\].*)\)\n", "", report)
    return re.sub(r"0x[0-9a-f]+|==\d+==|(?<= T)\d+(?=\))", "", report).splitlines()
