load("//bazel:cc.bzl", "origo_runtime_library")

package(default_visibility = [
    "//bench:__subpackages__",
    "//fuzzers:__pkg__",
    "//runtime/cache:__pkg__",
    "//runtime/heap_profile:__pkg__",
    "//runtime/sanitizer:__pkg__",
    "//runtime/worker:__pkg__",
    "//tools:__subpackages__",
])

origo_runtime_library(
    name = "stack_store",
    srcs = ["stack_store.cc"],
    hdrs = [
        "hash.h",
        "stack_store.h",
        "trace.h",
    ],
    deps = ["//runtime/segment"],
)

origo_runtime_library(
    name = "depot",
    srcs = [
        "name_depot.cc",
        "stack_depot.cc",
    ],
    hdrs = [
        "intern_table.h",
        "name_depot.h",
        "origin.h",
        "origin_depot.h",
        "stack_depot.h",
    ],
    deps = [
        ":stack_store",
        "//runtime/segment",
    ],
)
