load("//bazel:cc.bzl", "origo_library")

package(default_visibility = [
    "//bench:__subpackages__",
    "//ci:__subpackages__",
    "//tools:__subpackages__",
])

origo_library(
    name = "campaign",
    srcs = [
        "batches.cc",
        "campaign.cc",
        "generation.cc",
        "minimize.cc",
    ],
    hdrs = [
        "batches.h",
        "campaign.h",
        "generation.h",
        "minimize.h",
        "statistics.h",
    ],
    deps = [
        "//runtime/depot:packer",
        "//tools/findings",
        "//tools/inputs",
        "//tools/target",
    ],
)
