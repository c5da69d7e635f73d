load("@rules_python//python:defs.bzl", "py_library")
load(":defs.bzl", "end_to_end_test")

py_library(
    name = "harness",
    testonly = True,
    srcs = [
        "harness.py",
        "twins.py",
    ],
    data = glob(["testdata/**"]) + [
        "//:MODULE.bazel",
        "//docs:commands.md",
    ],
    visibility = ["//:__subpackages__"],
    deps = ["//tools/report:browser"],
)

[end_to_end_test(name = file.removesuffix(".py")) for file in glob(["*_test.py"])]
