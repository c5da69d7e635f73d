load("//bazel:cc.bzl", "origo_runtime_library")

package(default_visibility = [
    "//runtime/heap_profile:__pkg__",
    "//runtime/sanitizer:__subpackages__",
    "//runtime/worker:__pkg__",
    "//tools/kit:__pkg__",
])

exports_files(["exports.syms"])

# The segment, and stacks by module and offset.
origo_runtime_library(
    name = "process",
    srcs = [
        "modules.cc",
        "process.cc",
        "raw_libc.cc",
        "stacks.cc",
    ],
    hdrs = [
        "link.h",
        "modules.h",
        "process.h",
        "stacks.h",
    ],
    copts = ["-fno-builtin"],
    deps = [
        "//runtime/cache:context",
        "//runtime/cache:tables",
    ],
)

# The calling context and the caches. Needs no sanitizer.
origo_runtime_library(
    name = "cached_depots",
    srcs = [
        "cached_depots.cc",
        "calling_context.cc",
    ],
    hdrs = [
        "cached_depots.h",
        "calling_context.h",
    ],
    deps = [":process"],
)

# For every sanitizer: its reports, as a supervisor sees them.
origo_runtime_library(
    name = "reports",
    srcs = [
        "observer.cc",
        "report_hooks.cc",
    ],
    hdrs = [
        "observer.h",
        "report_hooks.h",
        "stack_trace.h",
    ],
    deps = [":cached_depots"],
)

origo_runtime_library(
    name = "leak_hooks",
    srcs = ["leak_hooks.cc"],
    deps = [":reports"],
)

# What MemorySanitizer and AddressSanitizer share.
origo_runtime_library(
    name = "common",
    srcs = [
        "bytes.cc",
        "personality.cc",
        "stock_flags.cc",
        "stock_stack_depot.cc",
        "unload.cc",
    ],
    hdrs = [
        "bytes.h",
        "deferring_tool.h",
        "size_classes.h",
        "stock_flags.h",
        "stock_stack_depot.h",
    ],
    deps = [":reports"],
)

origo_runtime_library(
    name = "ubsan_standalone",
    srcs = ["standalone.cc"],
    local_defines = ['ORIGO_SANITIZER_NAME=\\"undefined\\"'],
    deps = [":reports"],
)

origo_runtime_library(
    name = "lsan",
    srcs = ["standalone.cc"],
    local_defines = ['ORIGO_SANITIZER_NAME=\\"leak\\"'],
    deps = [
        ":leak_hooks",
        ":reports",
    ],
)
