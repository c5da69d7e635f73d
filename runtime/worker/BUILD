load("//bazel:cc.bzl", "origo_runtime_library")

origo_runtime_library(
    name = "worker",
    srcs = glob([
        "*.cc",
        "*.h",
    ]),
    visibility = ["//tools/kit:__pkg__"],
    deps = ["//runtime/sanitizer:reports"],
)
