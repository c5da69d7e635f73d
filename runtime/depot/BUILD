load("//bazel:cc.bzl", "origo_library", "origo_runtime_library", "origo_unit_test")

package(default_visibility = [
    "//bench:__subpackages__",
    "//fuzzers:__pkg__",
    "//runtime/cache:__subpackages__",
    "//runtime/heap_profile:__pkg__",
    "//runtime/sanitizer:__pkg__",
    "//runtime/worker:__pkg__",
    "//tools:__subpackages__",
])

origo_runtime_library(
    name = "stack_store",
    srcs = [
        "call_graph_decoder.cc",
        "delta_decoder.cc",
        "lzw_decoder.cc",
        "packed_block.cc",
        "stack_store.cc",
    ],
    hdrs = [
        "byte_reader.h",
        "call_graph.h",
        "decoders.h",
        "hash.h",
        "packed_block.h",
        "stack_blocks.h",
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

origo_library(
    name = "packer",
    srcs = [
        "call_graph_encoder.cc",
        "delta_encoder.cc",
        "encoders.cc",
        "lzw_encoder.cc",
        "stack_packer.cc",
    ],
    hdrs = [
        "byte_writer.h",
        "encoders.h",
        "stack_packer.h",
    ],
    deps = [":stack_store"],
)

origo_library(
    name = "test_store",
    hdrs = [
        "test_block.h",
        "test_segment.h",
        "test_store.h",
        "test_traces.h",
    ],
    deps = [
        ":stack_store",
        "//runtime/segment",
    ],
)

[
    origo_unit_test(
        name = name,
        deps = [
            ":depot",
            ":packer",
            ":test_store",
        ],
    )
    for name in [
        "name_depot_test",
        "origin_depot_test",
        "packed_block_test",
        "stack_depot_test",
        "stack_packer_test",
        "stack_store_test",
    ]
]
