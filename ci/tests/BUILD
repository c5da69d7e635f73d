load("@rules_python//python:defs.bzl", "py_test")

# The other tests here start Bazel themselves, so run.sh runs them.
py_test(
    name = "schedule_test",
    size = "small",
    srcs = ["schedule_test.py"],
    data = ["//ci/runner:sources"],
)
