load("//bazel:cc.bzl", "origo_binary", "origo_library")

origo_library(
    name = "command",
    srcs = [
        "command.cc",
        "profile_flags.cc",
        "profile_flags.h",
        "request.cc",
        "request.h",
    ],
    hdrs = ["command.h"],
)

origo_binary(
    name = "wrapper",
    srcs = ["main.cc"],
    visibility = ["//tools/kit:__pkg__"],
    deps = [":command"],
)
