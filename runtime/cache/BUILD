load("//bazel:cc.bzl", "origo_runtime_library", "origo_unit_test")

package(default_visibility = [
    "//bench:__subpackages__",
    "//fuzzers:__pkg__",
    "//runtime/cache/stress:__pkg__",
    "//runtime/heap_profile:__pkg__",
    "//runtime/sanitizer:__pkg__",
    "//runtime/worker:__pkg__",
    "//tools:__subpackages__",
])

origo_runtime_library(
    name = "cache",
    hdrs = ["cache.h"],
)

origo_runtime_library(
    name = "context",
    hdrs = [
        "context.h",
        "profiling.h",
        "shadow_layout.h",
        "tracing.h",
    ],
)

origo_runtime_library(
    name = "tables",
    hdrs = ["tables.h"],
    deps = [
        ":cache",
        "//runtime/depot",
        "//runtime/segment",
    ],
)

origo_unit_test(
    name = "cache_test",
    deps = [":cache"],
)

origo_unit_test(
    name = "tables_test",
    deps = [
        ":tables",
        "//runtime/depot:test_store",
    ],
)
