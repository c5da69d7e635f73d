load("//bazel:cc.bzl", "llvm_copts", "origo_library", "origo_unit_test")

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

origo_library(
    name = "text",
    srcs = ["text.cc"],
    hdrs = ["text.h"],
    copts = llvm_copts(),
    deps = [
        ":base",
        "//bazel:llvm",
    ],
)

origo_library(
    name = "log",
    srcs = [
        "interrupt.cc",
        "log.cc",
    ],
    hdrs = [
        "interrupt.h",
        "log.h",
    ],
    linkopts = [
        "-lspdlog",
        "-pthread",
    ],
    local_defines = [
        "SPDLOG_COMPILED_LIB",
        "SPDLOG_FMT_EXTERNAL",
    ],
    deps = [":text"],
)
