load("//bazel:cc.bzl", "origo_library", "origo_unit_test")

origo_library(
    name = "inputs",
    srcs = [
        "corpus.cc",
        "dictionary.cc",
        "side_files.cc",
        "zip.cc",
    ],
    hdrs = [
        "corpus.h",
        "dictionary.h",
        "input.h",
        "side_files.h",
        "zip.h",
    ],
    linkopts = [
        "-larchive",
        "-linih",
    ],
    visibility = [
        "//ci:__subpackages__",
        "//fuzzers:__pkg__",
        "//tools:__subpackages__",
    ],
    deps = ["//tools/base"],
)

[origo_unit_test(
    name = part + "_test",
    deps = [
        ":inputs",
        "//tools/base",
        "//tools/base:testing",
    ],
) for part in [
    "corpus",
    "dictionary",
    "side_files",
    "zip",
]]
