load("//bazel:cc.bzl", "llvm_copts", "origo_library", "origo_unit_test")

package(default_visibility = [
    "//bench:__subpackages__",
    "//ci:__subpackages__",
    "//tools:__subpackages__",
])

origo_library(
    name = "sighting",
    srcs = ["sighting.cc"],
    hdrs = ["sighting.h"],
    deps = ["//tools/base"],
)

origo_library(
    name = "symbolizer",
    srcs = [
        "names.cc",
        "symbolizer.cc",
    ],
    hdrs = [
        "names.h",
        "symbolizer.h",
    ],
    copts = llvm_copts(),
    deps = [
        ":sighting",
        "//bazel:llvm",
        "//tools/target:elf_file",
        "//tools/target:segment_reader",
    ],
)

origo_library(
    name = "findings",
    srcs = [
        "identity.cc",
        "inlined_owner.cc",
        "judge.cc",
        "replayer.cc",
        "report_text.cc",
        "triage.cc",
    ],
    hdrs = [
        "identity.h",
        "inlined_owner.h",
        "judge.h",
        "replayer.h",
        "report_text.h",
        "triage.h",
    ],
    deps = [
        ":symbolizer",
        "//tools/target",
    ],
)

origo_unit_test(
    name = "names_test",
    deps = [":symbolizer"],
)
