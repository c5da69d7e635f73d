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
        "comparison.cc",
        "junit.cc",
        "markdown.cc",
        "repository.cc",
        "sarif.cc",
        "terminal.cc",
        "verdict.cc",
    ],
    hdrs = [
        "baseline.h",
        "build.h",
        "comparison.h",
        "formats.h",
        "repository.h",
        "verdict.h",
    ],
    linkopts = ["-ltinyxml2"],
    deps = [
        "//tools/findings",
        "//tools/state",
        "//tools/target",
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
