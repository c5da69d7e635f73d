load("//bazel:cc.bzl", "origo_library")

package(default_visibility = [
    "//bench:__subpackages__",
    "//ci:__subpackages__",
    "//tools:__subpackages__",
])

origo_library(
    name = "state",
    srcs = [
        "finding_store.cc",
        "record_json.cc",
        "state.cc",
    ],
    hdrs = [
        "finding_store.h",
        "record_json.h",
        "state.h",
    ],
    deps = [
        "//tools/base:log",
        "//tools/findings:sighting",
        "//tools/inputs",
    ],
)
