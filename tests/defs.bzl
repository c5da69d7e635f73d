"""Tests that use Origo as its users do."""

load("@rules_python//python:defs.bzl", "py_test")

def end_to_end_test(name, data = [], deps = [], **kwargs):
    """A Python test, from NAME.py, with the kit and tests/harness.py."""
    py_test(
        name = name,
        srcs = [name + ".py"],
        data = data + [Label("//tools/kit")],
        deps = deps + [Label("//tests:harness")],
        **kwargs
    )
