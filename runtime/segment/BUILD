load("//bazel:cc.bzl", "origo_runtime_library")

package(default_visibility = [
    "//bench:__subpackages__",
    "//fuzzers:__pkg__",
    "//runtime:__subpackages__",
    "//tools:__subpackages__",
])

origo_runtime_library(
    name = "segment",
    srcs = ["segment.cc"],
    hdrs = [
        "budget.h",
        "control.h",
        "ids.h",
        "protocol.h",
        "segment.h",
        "slot.h",
    ],
)
