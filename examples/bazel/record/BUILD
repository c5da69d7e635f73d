load("@origo//ci:defs.bzl", "cc_fuzz_test", "origo_test")
load("@rules_cc//cc:defs.bzl", "cc_library")

cc_library(
    name = "record",
    srcs = ["record.c"],
    hdrs = ["record.h"],
    includes = ["."],
)

cc_fuzz_test(
    name = "fuzzer",
    srcs = ["fuzzer.cc"],
    baseline = "baseline",
    corpus = glob(["corpus/*"]),
    dicts = ["record.dict"],
    sanitizers = [
        "memory",
        "address",
    ],
    deps = [":record"],
)

origo_test(
    name = "record_test",
    srcs = ["record_test.cc"],
    deps = [
        ":record",
        "@googletest//:gtest_main",
    ],
)
