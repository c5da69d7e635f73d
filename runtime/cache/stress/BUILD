load("//bazel:cc.bzl", "origo_library", "origo_unit_test")
load("//bazel:sanitized.bzl", "sanitized_test")

origo_library(
    name = "workload",
    testonly = True,
    srcs = ["workload.cc"],
    hdrs = [
        "process.h",
        "workload.h",
    ],
    deps = [
        "//runtime/cache:tables",
        "//runtime/depot:packer",
        "//runtime/depot:test_store",
    ],
)

origo_unit_test(
    name = "processes_test",
    deps = [":workload"],
)

origo_unit_test(
    name = "threads_test",
    deps = [":workload"],
)

sanitized_test(
    name = "threads_tsan_test",
    size = "small",
    binary = ":threads_test",
    sanitizers = "thread",
)
