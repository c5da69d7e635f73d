load("//bazel:cc.bzl", "llvm_copts", "origo_library", "origo_unit_test")
load("//bazel:sanitized.bzl", "sanitized_test")

package(default_visibility = [
    "//ci:__subpackages__",
    "//fuzzers:__pkg__",
    "//tools:__subpackages__",
])

origo_library(
    name = "stored",
    srcs = ["stored.cc"],
    hdrs = ["stored.h"],
    copts = ["-O1"],
    deps = ["//tools/state"],
)

origo_library(
    name = "function_profile",
    srcs = [
        "function_json.cc",
        "function_profile.cc",
    ],
    hdrs = [
        "function_json.h",
        "function_profile.h",
    ],
    copts = llvm_copts() + ["-O1"],
    deps = [
        "//bazel:llvm",
        "//tools/base",
    ],
)

origo_library(
    name = "profile",
    srcs = [
        "heap_formats.cc",
        "heap_profile.cc",
        "line_profile.cc",
        "profiler.cc",
        "recorded.cc",
        "sample_profile.cc",
    ],
    hdrs = [
        "heap_formats.h",
        "heap_profile.h",
        "line_profile.h",
        "profiler.h",
        "recorded.h",
        "sample_profile.h",
    ],
    copts = llvm_copts() + ["-O1"],
    deps = [
        ":function_profile",
        ":stored",
        "//runtime/cache:context",
        "//tools/campaign",
    ],
)

origo_unit_test(
    name = "function_profile_test",
    tags = ["manual"],
    deps = [":function_profile"],
)

sanitized_test(
    name = "function_profile_asan_test",
    size = "small",
    binary = ":function_profile_test",
    sanitizers = "address",
)
