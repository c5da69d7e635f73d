load("//bazel:cc.bzl", "origo_runtime_library")

origo_runtime_library(
    name = "profile_hooks",
    hdrs = ["profile.h"],
    visibility = ["//runtime/heap_profile:__pkg__"],
    deps = ["//runtime/segment"],
)

origo_runtime_library(
    name = "worker",
    srcs = glob([
        "*.cc",
        "*.h",
    ]),
    visibility = ["//tools/kit:__pkg__"],
    deps = ["//runtime/sanitizer:reports"],
)
