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
        "clock.h",
        "descriptor.h",
        "error.h",
        "exit_code.h",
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
    srcs = [
        "shell.cc",
        "text.cc",
    ],
    hdrs = [
        "shell.h",
        "text.h",
    ],
    copts = llvm_copts(),
    deps = [
        ":base",
        "//bazel:llvm",
    ],
)

origo_unit_test(
    name = "shell_test",
    deps = [":text"],
)

origo_library(
    name = "json",
    srcs = ["json.cc"],
    hdrs = ["json.h"],
    copts = ["-O1"],
)

origo_library(
    name = "log",
    srcs = [
        "interrupt.cc",
        "log.cc",
        "parallel.cc",
    ],
    hdrs = [
        "interrupt.h",
        "log.h",
        "parallel.h",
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
