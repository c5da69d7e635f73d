load("//bazel:cc.bzl", "origo_library")

package(default_visibility = [
    "//bench:__subpackages__",
    "//ci:__subpackages__",
    "//tools:__subpackages__",
])

origo_library(
    name = "state",
    srcs = [
        "coverage_store.cc",
        "finding_store.cc",
        "record_json.cc",
        "runs.cc",
        "state.cc",
    ],
    hdrs = [
        "coverage_store.h",
        "finding_store.h",
        "record_json.h",
        "runs.h",
        "state.h",
    ],
    deps = [
        "//tools/base:json",
        "//tools/base:log",
        "//tools/findings:sighting",
        "//tools/inputs",
    ],
)
