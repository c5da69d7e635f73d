load("//bazel:cc.bzl", "origo_runtime_library")

origo_runtime_library(
    name = "asan",
    srcs = glob([
        "*.cc",
        "*.h",
    ]),
    visibility = ["//tools/kit:__pkg__"],
    deps = [
        "//runtime/sanitizer:common",
        "//runtime/sanitizer:leak_hooks",
    ],
)
