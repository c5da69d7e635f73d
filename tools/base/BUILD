load("//bazel:cc.bzl", "origo_library")

package(default_visibility = [
    "//bench:__subpackages__",
    "//ci:__subpackages__",
    "//fuzzers:__pkg__",
    "//tools:__subpackages__",
])

origo_library(
    name = "base",
    srcs = ["files.cc"],
    hdrs = [
        "descriptor.h",
        "error.h",
        "files.h",
    ],
    linkopts = ["-lfmt"],
)
