load("//bazel:cc.bzl", "llvm_copts", "origo_library")

package(default_visibility = [
    "//bench:__subpackages__",
    "//ci:__subpackages__",
    "//fuzzers:__pkg__",
    "//tools:__subpackages__",
])

origo_library(
    name = "elf_file",
    srcs = ["elf_file.cc"],
    hdrs = ["elf_file.h"],
    copts = llvm_copts(),
    deps = [
        "//bazel:llvm",
        "//tools/base",
    ],
)

origo_library(
    name = "segment_reader",
    srcs = ["segment_reader.cc"],
    hdrs = ["segment_reader.h"],
    deps = ["//runtime/cache:tables"],
)

origo_library(
    name = "target",
    srcs = [
        "launch.cc",
        "memory_file.cc",
        "process_group.cc",
        "report_stream.cc",
        "session.cc",
        "start_failure.cc",
        "target.cc",
        "watchdog.cc",
    ],
    hdrs = [
        "launch.h",
        "memory_file.h",
        "process_group.h",
        "report_stream.h",
        "session.h",
        "start_failure.h",
        "target.h",
        "watchdog.h",
    ],
    deps = [
        ":elf_file",
        ":segment_reader",
        "//tools/base:log",
        "//tools/inputs",
    ],
)
