load("//bazel:cc.bzl", "origo_library")

package(default_visibility = [
    "//ci:__subpackages__",
    "//tools:__subpackages__",
])

origo_library(
    name = "workbench",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    copts = ["-O1"],
    deps = [
        "//tools/campaign",
        "//tools/report:invocation",
        "//tools/report:module_edges",
        "//tools/state",
        "//tools/terminal",
    ],
)
