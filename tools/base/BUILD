load("//bazel:cc.bzl", "origo_library", "origo_unit_test")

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

origo_library(
    name = "testing",
    testonly = True,
    hdrs = ["testing.h"],
    deps = [":base"],
)

origo_unit_test(
    name = "files_test",
    deps = [
        ":base",
        ":testing",
    ],
)
