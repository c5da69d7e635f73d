load("//bazel:cc.bzl", "origo_runtime_library")

origo_runtime_library(
    name = "heap_profile",
    srcs = glob([
        "*.cc",
        "*.h",
    ]),
    copts = ["-fno-builtin"],
    visibility = ["//tools/kit:__pkg__"],
    deps = [
        "//runtime/sanitizer:reports",
        "//runtime/worker:profile_hooks",
    ],
)
