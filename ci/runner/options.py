"""Values on command lines."""

import argparse
import os
import pathlib
import re

_UNITS = {"": 1, "s": 1, "m": 60, "h": 3600, "d": 86400}


def seconds(text: str) -> float:
    match = re.fullmatch(r"([0-9]{1,9}(?:\.[0-9]+)?)([smhd]?)", text)
    if not match:
        raise argparse.ArgumentTypeError(f"'{text}' is not a time such as 90, 90s, 10m or 2h")
    return float(match[1]) * _UNITS[match[2]]


def user_path(text: str) -> pathlib.Path:
    """`bazel run` starts a program in its runfiles, and the user means the folder that they are in."""
    return pathlib.Path(os.environ.get("BUILD_WORKING_DIRECTORY", "."), text).absolute()


def workspace() -> pathlib.Path:
    return pathlib.Path(os.environ.get("BUILD_WORKSPACE_DIRECTORY", ".")).absolute()
