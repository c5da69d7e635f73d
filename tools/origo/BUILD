load("//bazel:cc.bzl", "origo_binary")

origo_binary(
    name = "origo",
    srcs = glob([
        "*.cc",
        "*.h",
    ]),
    copts = ["-O1"],
    visibility = ["//tools/kit:__pkg__"],
    deps = [
        "//ci/gate",
        "//tools/campaign",
        "//tools/state",
    ],
)
