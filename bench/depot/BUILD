load("@rules_cc//cc:defs.bzl", "cc_binary")
load("//bazel:cc.bzl", "origo_binary", "origo_runtime_library")

exports_files(["recursive_parser.c"])

origo_runtime_library(
    name = "stock",
    hdrs = ["stock.h"],
    deps = ["//runtime/segment"],
)

origo_runtime_library(
    name = "recorder",
    srcs = ["recorder.cc"],
    linkopts = [
        "-Wl,--wrap=_ZN11__sanitizer10StackStore5StoreERKNS_10StackTraceEPm",
        "-Wl,--wrap=_ZN11__sanitizer18ChainedOriginDepot3PutEjjPj",
    ],
    deps = [
        ":stock",
        "//runtime/depot:stack_store",
    ],
    alwayslink = True,
)

# A stock libFuzzer binary that writes stacks.bin and edges.bin where it runs.
cc_binary(
    name = "record",
    srcs = ["recursive_parser.c"],
    copts = [
        "-O1",
        "-Wall",
        "-Wextra",
        "-fno-omit-frame-pointer",
        "-fno-optimize-sibling-calls",
        "-fsanitize=fuzzer,memory",
        "-fsanitize-memory-track-origins=2",
    ],
    linkopts = ["-fsanitize=fuzzer,memory"],
    deps = [":recorder"],
)

origo_binary(
    name = "packing",
    srcs = ["packing.cc"],
    # The smallest runtime that holds compiler-rt's stack store.
    linkopts = ["-fsanitize=undefined"],
    deps = [
        ":stock",
        "//runtime/depot:packer",
        "//runtime/depot:test_store",
        "//tools/base",
    ],
)

origo_binary(
    name = "edge_hash",
    srcs = ["edge_hash.cc"],
    deps = [
        "//runtime/depot",
        "//tools/base",
    ],
)
