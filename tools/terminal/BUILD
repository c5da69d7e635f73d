load("//bazel:cc.bzl", "origo_library")

package(default_visibility = [
    "//ci:__subpackages__",
    "//tools:__subpackages__",
])

origo_library(
    name = "terminal",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    copts = ["-O1"],
    deps = [
        "//tools/base:log",
        "//tools/campaign",
        "//tools/report:story",
    ],
)
