load("//bazel:cc.bzl", "origo_library")
load(":fuzzer.bzl", "origo_fuzzer")

origo_library(
    name = "support",
    srcs = ["fuzz.cc"],
    hdrs = [
        "fuzz.h",
        "fuzzed_traces.h",
    ],
    deps = ["//runtime/depot:test_store"],
    alwayslink = True,
)

[
    origo_fuzzer(
        name = name,
        deps = [
            ":support",
            "//runtime/cache:tables",
            "//runtime/depot:packer",
        ] + (["//tools/target:segment_reader"] if name == "segment" else []),
    )
    for name in [
        "cache",
        "codec",
        "origin_depot",
        "segment",
        "stack_depot",
        "stack_store",
    ]
]

origo_fuzzer(
    name = "function_profile",
    sanitizers = ["address"],
    deps = [
        ":support",
        "//tools/profile:function_profile",
    ],
)
