load("//bazel:cc.bzl", "origo_runtime_library", "origo_unit_test")

package(default_visibility = [
    "//bench:__subpackages__",
    "//fuzzers:__pkg__",
    "//runtime:__subpackages__",
    "//tools:__subpackages__",
])

origo_runtime_library(
    name = "segment",
    srcs = ["segment.cc"],
    hdrs = [
        "budget.h",
        "control.h",
        "ids.h",
        "ledger.h",
        "protocol.h",
        "segment.h",
        "slot.h",
    ],
)

origo_unit_test(
    name = "segment_test",
    deps = [":segment"],
)
