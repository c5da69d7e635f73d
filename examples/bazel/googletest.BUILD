# GoogleTest from source, so that origo_test can instrument it. Debian's package is `googletest`.
load("@rules_cc//cc:defs.bzl", "cc_library")

cc_library(
    name = "gtest_main",
    srcs = [
        "src/gtest-all.cc",
        "src/gtest_main.cc",
    ],
    hdrs = glob(["include/**/*.h"]),
    copts = ["-O0"],
    includes = ["include"],
    textual_hdrs = glob(["src/*"]),
    visibility = ["//visibility:public"],
)
