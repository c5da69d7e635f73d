load("@rules_python//python:defs.bzl", "py_library")
load("//bazel:cc.bzl", "origo_library", "origo_unit_test")
load("//tests:defs.bzl", "end_to_end_test")

package(default_visibility = [
    "//ci:__subpackages__",
    "//tools:__subpackages__",
])

origo_library(
    name = "gate",
    srcs = [
        "baseline.cc",
        "build.cc",
        "commands.cc",
        "comparison.cc",
        "cost_gate.cc",
        "formats.cc",
        "gate.cc",
        "junit.cc",
        "markdown.cc",
        "repository.cc",
        "sarif.cc",
        "summary.cc",
        "terminal.cc",
        "verdict.cc",
    ],
    hdrs = [
        "baseline.h",
        "build.h",
        "commands.h",
        "comparison.h",
        "cost_gate.h",
        "formats.h",
        "gate.h",
        "options.h",
        "repository.h",
        "verdict.h",
    ],
    copts = ["-O1"],
    linkopts = ["-ltinyxml2"],
    deps = [
        ":cost",
        "//tools/findings",
        "//tools/profile",
        "//tools/report:invocation",
        "//tools/state",
        "//tools/target",
        "//tools/terminal",
        "//tools/workbench",
    ],
)

py_library(
    name = "gate_case",
    testonly = True,
    srcs = ["gate_case.py"],
    data = glob(["testdata/*"]),
    deps = ["//tests:harness"],
)

[end_to_end_test(
    name = file.removesuffix(".py"),
    deps = [":gate_case"],
) for file in glob(["*_test.py"])]

origo_library(
    name = "cost",
    srcs = [
        "cost.cc",
        "cost_baseline.cc",
    ],
    hdrs = [
        "cost.h",
        "cost_baseline.h",
    ],
    copts = ["-O1"],
    deps = ["//tools/profile"],
)

origo_unit_test(
    name = "cost_test",
    deps = [":cost"],
)
