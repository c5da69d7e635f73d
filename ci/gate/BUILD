load("//bazel:cc.bzl", "origo_library")

package(default_visibility = [
    "//ci:__subpackages__",
    "//tools:__subpackages__",
])

origo_library(
    name = "gate",
    srcs = [
        "baseline.cc",
        "build.cc",
        "comparison.cc",
        "junit.cc",
        "markdown.cc",
        "repository.cc",
        "sarif.cc",
        "terminal.cc",
        "verdict.cc",
    ],
    hdrs = [
        "baseline.h",
        "build.h",
        "comparison.h",
        "formats.h",
        "repository.h",
        "verdict.h",
    ],
    linkopts = ["-ltinyxml2"],
    deps = [
        "//tools/findings",
        "//tools/state",
        "//tools/target",
    ],
)
