load("//bazel:cc.bzl", "origo_runtime_library")

origo_runtime_library(
    name = "msan",
    srcs = glob([
        "*.cc",
        "*.h",
    ]),
    # A frame must outlive the call that records it.
    copts = ["-fno-optimize-sibling-calls"],
    visibility = ["//tools/kit:__pkg__"],
    deps = ["//runtime/sanitizer:common"],
)
