load("@rules_python//python:defs.bzl", "py_library")
load(":defs.bzl", "end_to_end_test")

py_library(
    name = "harness",
    testonly = True,
    srcs = [
        "harness.py",
        "twins.py",
    ],
    data = glob(["testdata/**"]),
    visibility = ["//:__subpackages__"],
)

[end_to_end_test(name = file.removesuffix(".py")) for file in glob(["*_test.py"])]
